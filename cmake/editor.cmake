# The editor's toolkit, which is the project's only C++, and its two further fonts.
file(GLOB toolkit_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/editor/toolkit/*.cpp)
target_sources(windup PRIVATE ${toolkit_sources})
set_source_files_properties(${toolkit_sources} PROPERTIES COMPILE_OPTIONS
                            "-fno-exceptions;-fno-rtti;-Wno-pedantic")
# By name, so that a game in C links with its own compiler.
target_link_libraries(windup PUBLIC stdc++)

get_filename_component(font_folder ${WINDUP_SANS_FONT} DIRECTORY)
find_file(WINDUP_FIXED_FONT NAMES DejaVuSansMono.ttf HINTS ${font_folder}
          PATHS /usr/share/fonts PATH_SUFFIXES dejavu-sans-mono-fonts
          DOC "DejaVu Sans Mono, from the package fonts-dejavu-core" REQUIRED)
windup_embed(windup wu_editor_fonts ${font_folder} ${font_folder}/DejaVuSans-Bold.ttf
             ${WINDUP_FIXED_FONT})

find_file(WINDUP_IMGUI_LICENSE NAMES libimgui-dev/copyright imgui/LICENSE.txt
          PATHS /usr/share/doc /usr/share/licenses DOC "The licence of Dear ImGui")
if(WINDUP_IMGUI_LICENSE)
  install(FILES ${WINDUP_IMGUI_LICENSE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.imgui)
else()
  message(WARNING "Dear ImGui's licence will not be installed; set WINDUP_IMGUI_LICENSE to it")
endif()
