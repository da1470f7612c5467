cmake_minimum_required(VERSION 3.22)
project(windup VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A small data-driven game engine in which every run replays exactly")

option(WINDUP_STRICT "Treat warnings as errors" OFF)
option(WINDUP_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(WINDUP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently from the two operations, and only some targets have one.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion
                    -Wno-sign-conversion -Wvla
                    -Wno-unused-parameter -Wno-missing-field-initializers -Wno-overlength-strings
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<COMPILE_LANGUAGE:C>:$<IF:$<C_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>>)
add_compile_definitions(_POSIX_C_SOURCE=200809L WU_VERSION="${PROJECT_VERSION}")
if(WINDUP_STRICT)
  add_compile_options(-Werror)
endif()
if(WINDUP_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
set(WINDUP_PACKAGES jansson expat zlib libzstd sqlite3 stb sdl2 imgui)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET ${WINDUP_PACKAGES})

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/main.c$")
add_library(windup STATIC ${library_sources})
target_include_directories(windup PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(windup PUBLIC $<BUILD_INTERFACE:PkgConfig::LIBRARIES> m)

include(cmake/embed.cmake)
include(cmake/lua.cmake)
include(cmake/gltf.cmake)
include(cmake/screen.cmake)
include(cmake/editor.cmake)

file(GLOB annotations CONFIGURE_DEPENDS src/script/*.d.lua)
windup_embed(windup wu_lua_annotations ${PROJECT_SOURCE_DIR}/src/script ${annotations})
file(GLOB_RECURSE stock_files CONFIGURE_DEPENDS stock/*)
windup_embed(windup wu_stock_files ${PROJECT_SOURCE_DIR} ${stock_files})
file(GLOB testing_files CONFIGURE_DEPENDS src/tools/testing/lua/*)
windup_embed(windup wu_testing_files ${PROJECT_SOURCE_DIR}/src/tools/testing/lua ${testing_files})

windup_embed(windup wu_blender_files ${PROJECT_SOURCE_DIR}/src/tools/commands/blender
             ${PROJECT_SOURCE_DIR}/src/tools/commands/blender/convert.py)

add_executable(windup_program src/cli/main.c)
set_target_properties(windup_program PROPERTIES OUTPUT_NAME windup)
target_link_libraries(windup_program PRIVATE windup)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS templates/*)
list(FILTER templates EXCLUDE REGEX "/\\.windup/") # left by playing one
windup_embed(windup wu_templates ${PROJECT_SOURCE_DIR}/templates ${templates})

include(cmake/install.cmake)

if(WINDUP_TESTS)
  enable_testing()
  add_subdirectory(tests)
  # Built here too, so that every check of the source sees them.
  add_executable(bench_seek bench/rewind/seek.c)
  target_link_libraries(bench_seek PRIVATE windup)
  add_executable(bench_frames bench/belfry/frames.c)
  target_link_libraries(bench_frames PRIVATE windup)
  add_executable(bench_cross bench/rooms/cross.c)
  target_link_libraries(bench_cross PRIVATE windup)
  add_executable(bench_load bench/cooked/load.c)
  target_link_libraries(bench_load PRIVATE windup)
  add_executable(bench_chunks bench/generators/chunks.c)
  target_link_libraries(bench_chunks PRIVATE windup)
  add_executable(bench_edits bench/editor/edits.c)
  target_link_libraries(bench_edits PRIVATE windup)
  add_executable(bench_land bench/land/cross.c)
  target_link_libraries(bench_land PRIVATE windup)
  add_executable(orbits examples/native/main.c)
  target_link_libraries(orbits PRIVATE windup)
  add_test(NAME native_example COMMAND orbits test ${PROJECT_SOURCE_DIR}/examples/native/game)
endif()
