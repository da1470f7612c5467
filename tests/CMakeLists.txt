# Each NAME_test.c is a cmocka program, and each NAME_test.sh drives the `windup` program.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC windup PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# Tests keep their world in a global, which clang would hold against every inline function.
target_compile_options(test_support PUBLIC $<$<C_COMPILER_ID:Clang>:-Wno-shadow>)

file(GLOB tests CONFIGURE_DEPENDS *_test.c *_test.sh)
foreach(path IN LISTS tests)
  get_filename_component(name ${path} NAME_WE)
  if(path MATCHES "\\.c$")
    add_executable(${name} ${path})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
  else()
    add_test(NAME ${name} COMMAND bash ${path} ${PROJECT_BINARY_DIR}/windup)
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

# Each game is a test. The sanitizers make one several times slower, so they get its walkthrough.
file(GLOB games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*/game.json)
if(WINDUP_SANITIZE)
  set(game_options --only tests/walkthrough.lua)
endif()
foreach(path IN LISTS games)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_test(NAME ${name}_game COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/game.sh
                                     ${PROJECT_BINARY_DIR}/windup ${folder} ${game_options})
  set_tests_properties(${name}_game PROPERTIES TIMEOUT 600 COST 100)
endforeach()
# The longest start first, so that none is left to run alone at the end.
set_tests_properties(templates_test window_test testing_test reload_test PROPERTIES COST 50)

# CI's slow steps build these in projects of their own. This tells clang-tidy how to compile them.
file(GLOB outside_sources CONFIGURE_DEPENDS determinism/web/*.c install/program/*.c)
add_library(outside_programs OBJECT EXCLUDE_FROM_ALL ${outside_sources})
target_link_libraries(outside_programs PRIVATE windup)
