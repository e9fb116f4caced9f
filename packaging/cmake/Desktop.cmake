# What a free desktop and a shell look for beside the programs.

set(share "${CMAKE_INSTALL_DATADIR}")
install(FILES desktop/trestle.desktop DESTINATION "${share}/applications")
install(FILES desktop/mime.xml DESTINATION "${share}/mime/packages" RENAME trestle.xml)
install(FILES desktop/local.trestle.Trestle.metainfo.xml DESTINATION "${share}/metainfo")
install(FILES ../resources/icons/trestle.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
install(FILES help/completion.zsh DESTINATION "${share}/zsh/site-functions" RENAME _trestle)

foreach(program IN ITEMS trestle trestle-cli)
    install(FILES help/completion.bash DESTINATION "${share}/bash-completion/completions" RENAME ${program})
    if(NOT CMAKE_CROSSCOMPILING)
        # Written while installing, so that building the two programs is all that an installation needs.
        set(page "${CMAKE_CURRENT_BINARY_DIR}/${program}.1")
        install(CODE "
            file(REMOVE [[${page}]])
            execute_process(COMMAND [[${CMAKE_CURRENT_SOURCE_DIR}/help/man-page.sh]] [[$<TARGET_FILE:${program}>]]
                            OUTPUT_FILE [[${page}]] COMMAND_ERROR_IS_FATAL ANY)")
        install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    endif()
endforeach()
