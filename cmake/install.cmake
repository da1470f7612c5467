# What `cmake --install` and CPack lay out. All of it can be moved to another prefix afterwards.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/windup)
list(JOIN WINDUP_PACKAGES " " package_names)

add_library(windup::windup ALIAS windup)
target_compile_features(windup INTERFACE c_std_11)
# A game's own blocks must round as the engine does.
target_compile_options(windup INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
target_link_libraries(windup INTERFACE $<INSTALL_INTERFACE:PkgConfig::windup_libraries>)

install(TARGETS windup_program)
install(TARGETS windup EXPORT windup INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/windup TYPE INCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
find_file(WINDUP_SQLITE_LICENSE NAMES libsqlite3-dev/copyright sqlite/license.txt
          PATHS /usr/share/doc /usr/share/licenses DOC "SQLite's dedication to the public domain")
if(WINDUP_SQLITE_LICENSE)
  install(FILES ${WINDUP_SQLITE_LICENSE} TYPE DOC RENAME LICENSE.sqlite)
endif()

install(EXPORT windup NAMESPACE windup:: FILE windup-targets.cmake DESTINATION ${package_folder})
configure_file(cmake/windup-config.cmake.in package/windup-config.cmake @ONLY)
write_basic_package_version_file(package/windup-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/windup-config.cmake
              ${PROJECT_BINARY_DIR}/package/windup-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/windup.pc.in package/windup.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/windup.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Windup project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "The windup program makes, plays, checks and tests games that are folders of
text. The static library and its headers let a game add blocks in C.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # SDL loads these while it runs, so dpkg-shlibdeps cannot see them: GL for a window, and EGL for
  # a screenshot with no display. They bring Mesa's drivers with them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
  # Only a program that links the library needs these.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "pkg-config, libsdl2-dev, libjansson-dev, libexpat1-dev, zlib1g-dev, libzstd-dev, libsqlite3-dev, libstb-dev, libimgui-dev, g++")
  include(CPack)
endif()
