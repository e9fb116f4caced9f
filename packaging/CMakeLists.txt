install(FILES trestle.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES ../resources/icons/trestle.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES ../LICENSE ../NOTICES.md ../README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/trestle")
install(DIRECTORY ../docs DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/trestle")
