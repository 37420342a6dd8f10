# What the conda package and the bundle both install.
# As a file, since CMake pads an installed target's library path with an empty entry, which means the working folder.
install(PROGRAMS $<TARGET_FILE:uproar> TYPE BIN)
install(FILES uproar.desktop DESTINATION share/applications)
install(FILES uproar.xml DESTINATION share/mime/packages)
install(FILES ../resources/uproar.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/uproar)
install(DIRECTORY ../docs DESTINATION share/doc/uproar)
