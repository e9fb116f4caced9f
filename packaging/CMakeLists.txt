set(CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DATADIR}/doc/trestle")
install(FILES ../LICENSE ../NOTICES.md ../README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY ../docs DESTINATION "${CMAKE_INSTALL_DOCDIR}" FILES_MATCHING PATTERN *.md PATTERN *.png)

include(cmake/Libraries.cmake)
if(UNIX AND NOT APPLE)
    include(cmake/Desktop.cmake)
    include(deb/Package.cmake)
endif()
