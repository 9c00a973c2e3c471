# The installed tree. Its files find each other by relative paths, so it can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/countercheck)
install(TARGETS countercheck countercheck_static EXPORT countercheck
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT countercheck NAMESPACE countercheck:: FILE countercheck-targets.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(countercheck-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES packaging/countercheck-config.cmake
              ${PROJECT_BINARY_DIR}/countercheck-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_target_property(pc_private countercheck_static COUNTERCHECK_LINK_FLAGS)
list(JOIN pc_private " " pc_private)
configure_file(packaging/countercheck.pc.in countercheck.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/countercheck.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY include/countercheck TYPE INCLUDE)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/countercheck)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/countercheck)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/countercheck)
