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

add_executable(trestle WIN32 editor_main.cpp start_failure.cpp)
set_source_files_properties(start_failure.cpp cli/windows_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
trestle_configure(trestle widgets)
target_link_libraries(trestle PRIVATE trestle_wiring)

if(WIN32)
    target_sources(trestle-cli PRIVATE cli/windows_main.cpp)
    target_link_libraries(trestle-cli PRIVATE Qt6::Core)
    # Qt renames main() with a macro that the precompiled header lacks.
    set_target_properties(trestle PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    target_link_options(trestle-cli PRIVATE $<$<BOOL:${MINGW}>:-municode>)
    include(../packaging/windows/Resources.cmake)
endif()

foreach(program IN ITEMS trestle trestle-cli)
    target_compile_definitions(${program} PRIVATE TRESTLE_VERSION="${PROJECT_VERSION}")
    install(TARGETS ${program})
endforeach()
