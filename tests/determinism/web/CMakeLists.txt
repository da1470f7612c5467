# The simulation as WebAssembly, for Node; ../check configures it. JANSSON, STB and ZSTD are folders
# of source, and EMBEDDED holds the C files that a native build has generated.
cmake_minimum_required(VERSION 3.22)
project(replayer LANGUAGES C)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
add_compile_options(-O2 -ffp-contract=off)

# Jansson's own build spends a minute on finding these out.
set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
  set(json_have_${feature} 1)
endforeach()
configure_file(${JANSSON}/src/jansson_config.h.in jansson/jansson_config.h)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT
     "#define HAVE_STDINT_H 1\n#define HAVE_UNISTD_H 1\n#define INITIAL_HASHTABLE_ORDER 3\n")
file(GLOB jansson_sources ${JANSSON}/src/*.c)
add_library(jansson STATIC ${jansson_sources})
target_compile_definitions(jansson PRIVATE HAVE_CONFIG_H)
target_include_directories(jansson SYSTEM PUBLIC ${JANSSON}/src ${PROJECT_BINARY_DIR}/jansson)

file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_image_write.h>\n")
configure_file(${STB}/stb_vorbis.c stb/stb_vorbis.h COPYONLY) # the name that Debian gives it
add_library(stb STATIC ${PROJECT_BINARY_DIR}/stb.c ${STB}/stb_vorbis.c)
target_compile_definitions(stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
target_include_directories(stb SYSTEM PUBLIC ${STB} ${PROJECT_BINARY_DIR}/stb)

file(GLOB zstd_sources ${ZSTD}/lib/common/*.c ${ZSTD}/lib/compress/*.c ${ZSTD}/lib/decompress/*.c)
add_library(zstd STATIC ${zstd_sources})
target_compile_definitions(zstd PRIVATE ZSTD_NO_INLINE) # quicker to compile
target_include_directories(zstd SYSTEM PUBLIC ${ZSTD}/lib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/(import|tools|platform|render|app|editor|player|cli)/")
list(FILTER sources EXCLUDE REGEX "/src/store/chunks/sqlite/")
file(GLOB embedded CONFIGURE_DEPENDS ${EMBEDDED}/*.c)
list(FILTER embedded EXCLUDE REGEX "wu_templates|wu_editor")
add_library(windup STATIC ${sources} ${embedded} no_sqlite.c)
set_target_properties(windup PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_include_directories(windup PUBLIC ${root}/include ${root}/src)
target_compile_definitions(windup PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(windup PUBLIC jansson stb zstd)

set(PROJECT_SOURCE_DIR ${root})
include(${root}/cmake/lua.cmake)

add_executable(replayer replayer.c)
target_link_libraries(replayer PRIVATE windup)
# Compiling as it starts, instead of in the background, keeps it from trying Node's fetch on a path.
target_link_options(replayer PRIVATE -O2 -sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1
                                     -sWASM_ASYNC_COMPILATION=0)
