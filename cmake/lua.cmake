# Lua, compiled from its unmodified source into the library. src/script/sandbox/fittings says how it
# is made deterministic. On Debian and Ubuntu the source is the distribution's, with its mends;
# elsewhere it comes from its makers, unless FETCHCONTENT_SOURCE_DIR_LUA names a copy.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
FetchContent_Declare(lua URL https://www.lua.org/ftp/lua-5.4.4.tar.gz URL_HASH SHA256=164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61)

find_program(WINDUP_APT apt-get NO_CMAKE_FIND_ROOT_PATH)
if(WINDUP_APT AND NOT FETCHCONTENT_SOURCE_DIR_LUA)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-source lua5.4
                  OUTPUT_VARIABLE FETCHCONTENT_SOURCE_DIR_LUA OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
FetchContent_MakeAvailable(lua)
set(lua_folder ${lua_SOURCE_DIR}/src)

# Debian's luaconf.h includes this, for search paths that we have no use for.
set(lua_stubs ${PROJECT_BINARY_DIR}/lua)
file(CONFIGURE OUTPUT ${lua_stubs}/lua5.4-deb-multiarch.h
     CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")

# The libraries io, os, debug and package are left out of the program altogether.
file(GLOB lua_sources ${lua_folder}/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|ldblib|loadlib)\\.c$")
add_library(lua_objects OBJECT ${lua_sources})
target_include_directories(lua_objects PRIVATE ${PROJECT_SOURCE_DIR}/src ${lua_folder} ${lua_stubs})
target_compile_options(lua_objects PRIVATE -w)

function(windup_fit_lua fitting)
  list(TRANSFORM ARGN PREPEND ${lua_folder}/)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS
                              "-include;${PROJECT_SOURCE_DIR}/src/script/sandbox/fittings/${fitting}")
endfunction()
windup_fit_lua(machine.h lvm.c)
windup_fit_lua(objects.h lobject.c)
windup_fit_lua(tables.h ltable.c)
windup_fit_lua(libraries.h lauxlib.c lbaselib.c ltablib.c)
windup_fit_lua(patterns.h lstrlib.c)

set(lua_config "LUA_USER_H=\"script/sandbox/fittings/config.h\"")
target_compile_definitions(lua_objects PRIVATE ${lua_config})
target_compile_definitions(windup PUBLIC $<BUILD_INTERFACE:${lua_config}>)
target_include_directories(windup SYSTEM PUBLIC $<BUILD_INTERFACE:${lua_folder}>
                                                $<BUILD_INTERFACE:${lua_stubs}>)
target_sources(windup PRIVATE $<TARGET_OBJECTS:lua_objects>)

# Lua's licence is the comment that ends lua.h.
include(GNUInstallDirs)
file(READ ${lua_folder}/lua.h lua_header)
string(REGEX MATCH "\\* Copyright \\(C\\) 1994.*DEALINGS IN THE[\n* ]*SOFTWARE\\." lua_licence "${lua_header}")
string(REGEX REPLACE "(^|\n)\\* ?" "\\1" lua_licence "${lua_licence}")
file(CONFIGURE OUTPUT ${lua_stubs}/LICENSE.lua CONTENT "${lua_licence}\n")
install(FILES ${lua_stubs}/LICENSE.lua DESTINATION ${CMAKE_INSTALL_DOCDIR})
