# Gives both programs their icon, version and manifest.
enable_language(RC)
find_program(ICOTOOL icotool REQUIRED)

set(icon "${PROJECT_BINARY_DIR}/trestle.ico")
foreach(side IN ITEMS 16 24 32 48 64 256)
    trestle_render_svg("${PROJECT_SOURCE_DIR}/resources/icons/trestle.svg" ${side} "${CMAKE_CURRENT_BINARY_DIR}/icon-${side}.png")
    list(APPEND pictures "${CMAKE_CURRENT_BINARY_DIR}/icon-${side}.png")
endforeach()
execute_process(COMMAND "${ICOTOOL}" --create --output "${icon}" ${pictures} COMMAND_ERROR_IS_FATAL ANY)

set(manifest "${CMAKE_CURRENT_LIST_DIR}/trestle.manifest")
foreach(program IN ITEMS trestle trestle-cli)
    configure_file("${CMAKE_CURRENT_LIST_DIR}/program.rc.in" ${program}.rc @ONLY)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${program}.rc")
endforeach()
