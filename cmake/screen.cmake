# What the library needs for drawing: its shaders and two fonts, compiled in.
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/render/shaders/*.glsl)
windup_embed(windup wu_shader_files ${PROJECT_SOURCE_DIR}/src/render/shaders ${shaders})

find_file(WINDUP_FONT NAMES ter-u12n_unicode.pcf.gz ter-x12n.pcf.gz ter-u12n.pcf.gz
          PATHS /usr/share/fonts PATH_SUFFIXES X11/misc misc terminus terminus-fonts-legacy-x11
          DOC "Terminus 6x12 as PCF, from the package xfonts-terminus" REQUIRED)
find_file(WINDUP_SANS_FONT NAMES DejaVuSans.ttf
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF dejavu dejavu-sans-fonts
          DOC "DejaVu Sans, from the package fonts-dejavu-core" REQUIRED)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
add_executable(font_tool ${CMAKE_CURRENT_LIST_DIR}/font_tool.c)
target_include_directories(font_tool PRIVATE include src)
target_link_libraries(font_tool PRIVATE PkgConfig::ZLIB)
set(font_source ${PROJECT_BINARY_DIR}/embedded/wu_font_glyphs.c)
add_custom_command(
  OUTPUT ${font_source}
  COMMAND font_tool ${WINDUP_FONT} ${WINDUP_SANS_FONT} ${font_source}
  DEPENDS font_tool ${WINDUP_FONT} ${WINDUP_SANS_FONT}
  VERBATIM)
target_sources(windup PRIVATE ${font_source})

include(GNUInstallDirs)
find_file(WINDUP_FONT_LICENSE NAMES xfonts-terminus/copyright terminus-font/LICENSE
          PATHS /usr/share/doc /usr/share/licenses DOC "The licence of Terminus Font")
if(WINDUP_FONT_LICENSE)
  install(FILES ${WINDUP_FONT_LICENSE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.font)
else()
  message(WARNING "The font's licence will not be installed; set WINDUP_FONT_LICENSE to it")
endif()
find_file(WINDUP_SANS_LICENSE NAMES fonts-dejavu-core/copyright ttf-dejavu/LICENSE
          PATHS /usr/share/doc /usr/share/licenses DOC "The licence of DejaVu Sans")
if(WINDUP_SANS_LICENSE)
  install(FILES ${WINDUP_SANS_LICENSE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.sans)
else()
  message(WARNING "DejaVu's licence will not be installed; set WINDUP_SANS_LICENSE to it")
endif()

# stb_truetype shifts into the sign bit and lets sums wrap. AddressSanitizer still watches it.
if(WINDUP_SANITIZE)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/assets/truetype.c PROPERTIES
                              COMPILE_OPTIONS -fno-sanitize=undefined,float-cast-overflow)
endif()

# Declared in every build, so that clang-tidy knows how to compile it.
add_library(driver_leaks OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/driver_leaks.c)
if(WINDUP_SANITIZE)
  add_dependencies(windup driver_leaks)
  target_sources(windup INTERFACE $<BUILD_INTERFACE:$<TARGET_OBJECTS:driver_leaks>>)
endif()
