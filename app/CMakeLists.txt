add_library(trestle_demo_files STATIC demo_files.cpp)
trestle_configure(trestle_demo_files)
target_link_libraries(trestle_demo_files PUBLIC trestle_core PRIVATE trestle_demo)

add_executable(trestle-cli
    cli/archive_commands.cpp
    cli/edit_commands.cpp
    cli/file_commands.cpp
    cli/inspect_commands.cpp
    cli/invocation.cpp
    cli/main.cpp
    cli/printing.cpp
    cli/share_commands.cpp
    cli/verify_command.cpp)
trestle_configure(trestle-cli)
target_link_libraries(trestle-cli PRIVATE trestle_formats trestle_demo_files CLI11::CLI11)

# The window's tests are wired the same way as the editor.
add_library(trestle_wiring STATIC editor_services.cpp)
trestle_configure(trestle_wiring widgets)
target_link_libraries(trestle_wiring PUBLIC trestle_ui trestle_formats PRIVATE trestle_demo_files)

add_executable(trestle WIN32 editor_main.cpp)
trestle_configure(trestle widgets)
target_link_libraries(trestle PRIVATE trestle_wiring)

foreach(program IN ITEMS trestle trestle-cli)
    target_compile_definitions(${program} PRIVATE TRESTLE_VERSION="${PROJECT_VERSION}")
    install(TARGETS ${program})
endforeach()
