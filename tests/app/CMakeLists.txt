trestle_tests(cli SUITES commands_test.cpp export_test.cpp gameplay_test.cpp import_test.cpp release_test.cpp saving_test.cpp sharing_test.cpp
    systems_test.cpp)
add_dependencies(cli_tests trestle trestle-cli)

if(WIN32)
    trestle_skipped_test(app/install "it installs for Linux, and compiles against that")
    return()
endif()
add_test(NAME app/install
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh" "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}")
