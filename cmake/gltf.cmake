# cgltf, which is one header. It is the system's if there is one. Debian 12 has it only within the
# source package meshoptimizer; elsewhere it comes from its makers.
FetchContent_Declare(cgltf GIT_REPOSITORY https://github.com/jkuhlmann/cgltf GIT_TAG v1.13 SOURCE_SUBDIR none)

find_path(WINDUP_CGLTF cgltf.h DOC "The folder that holds cgltf.h")
if(WINDUP_CGLTF)
  set(FETCHCONTENT_SOURCE_DIR_CGLTF ${WINDUP_CGLTF})
elseif(WINDUP_APT AND NOT FETCHCONTENT_SOURCE_DIR_CGLTF)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-source meshoptimizer
                  OUTPUT_VARIABLE package OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(FETCHCONTENT_SOURCE_DIR_CGLTF ${package}/extern)
endif()
FetchContent_MakeAvailable(cgltf)
target_include_directories(windup SYSTEM PRIVATE ${cgltf_SOURCE_DIR})

# It turns whatever number a file gives into an int, which src/import/gltf then checks.
set(cgltf_source ${PROJECT_BINARY_DIR}/cgltf/cgltf.c)
file(CONFIGURE OUTPUT ${cgltf_source} CONTENT "#define CGLTF_IMPLEMENTATION\n#include <cgltf.h>\n")
set_source_files_properties(${cgltf_source} PROPERTIES COMPILE_OPTIONS
                            "-w;-fno-sanitize=undefined,float-cast-overflow")
target_sources(windup PRIVATE ${cgltf_source})

# Its licence is the comment that ends the header.
file(READ ${cgltf_SOURCE_DIR}/cgltf.h cgltf_header)
string(REGEX MATCH "Copyright \\(c\\) [^\n]*Kuhlmann.*SOFTWARE\\." cgltf_licence "${cgltf_header}")
string(REGEX REPLACE "\n \\* ?" "\n" cgltf_licence "${cgltf_licence}")
file(WRITE ${PROJECT_BINARY_DIR}/cgltf/LICENSE.cgltf "${cgltf_licence}\n")
install(FILES ${PROJECT_BINARY_DIR}/cgltf/LICENSE.cgltf DESTINATION ${CMAKE_INSTALL_DOCDIR})
