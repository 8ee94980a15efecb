include(GNUInstallDirs)
set(root ${PROJECT_SOURCE_DIR})
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS clview)
install(DIRECTORY ${root}/assets/ DESTINATION ${data}/clview)
install(FILES clview.bash DESTINATION ${data}/bash-completion/completions RENAME clview)
install(FILES clview.desktop DESTINATION ${data}/applications)
install(FILES ${root}/assets/mars.png DESTINATION ${data}/pixmaps RENAME clview.png)

configure_file(clview.1.in clview.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clview.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(FILES ${root}/README.md ${root}/CHANGELOG.md TYPE DOC OPTIONAL)
install(FILES ${root}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${root}/docs TYPE DOC)
install(FILES ${root}/third_party/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
install(DIRECTORY ${root}/third_party/licenses DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the clview authors")
string(CONCAT CPACK_PACKAGE_DESCRIPTION "clview runs a chain of image filters in OpenCL, on a GPU or a CPU: live in a\n"
              "window, or over files, folders and raw video. It also runs your own kernels.")
set(CPACK_RESOURCE_FILE_LICENSE ${root}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Drivers are loaded at run time, so the linker's list does not name them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd, libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libvulkan1)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, ffmpeg")
include(CPack)
