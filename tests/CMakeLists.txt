find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

if(NOT MSVC)
    # Optimising the tests themselves would double the build. Qt's two macros differ by folder, and are not used.
    set(test_options -O0 -UQT_TESTCASE_BUILDDIR -UQT_TESTCASE_SOURCEDIR)
endif()
trestle_precompiled_header(test OPTIONS ${test_options} LINK Qt6::Test HEADERS <QTest> <QJsonArray> <QJsonObject>)
trestle_precompiled_header(window_test OPTIONS ${test_options} LINK Qt6::Test Qt6::Widgets
    HEADERS <QTest> <QJsonArray> <QJsonObject> <QApplication> <QMainWindow> <QMessageBox> <QTreeView>)

add_library(trestle_test_support STATIC
    support/geometry_totals.cpp
    support/programs.cpp
    support/suite.cpp
    support/test_files.cpp)
trestle_configure(trestle_test_support test)
target_link_libraries(trestle_test_support PUBLIC trestle_core Qt6::Test)
if(CMAKE_CROSSCOMPILING)
    # Wine's drive for the host's files.
    set(drive Z:)
endif()
target_compile_definitions(trestle_test_support PRIVATE TRESTLE_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}"
                           TRESTLE_PROGRAM_DIR="${drive}${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(trestle_test_levels STATIC support/sample_levels.cpp)
trestle_configure(trestle_test_levels test)
target_link_libraries(trestle_test_levels PUBLIC trestle_test_support trestle_formats)

# trestle_tests(NAME SUITES x_test.cpp... [SOURCES helper.cpp...] LINK lib... [WINDOW])
# One executable for many suites, because linking and parsing Qt cost more than the tests do.
function(trestle_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WINDOW" "" "SUITES;SOURCES;LINK")
    set(target ${name}_tests)
    if(arg_WINDOW)
        set(launcher "${PROJECT_SOURCE_DIR}/tests/support/with-display.sh")
        set(header window_test)
    else()
        set(header test)
        list(APPEND arg_SOURCES "${PROJECT_SOURCE_DIR}/tests/support/console_main.cpp")
    endif()
    if(WIN32)
        # Beside the programs, and so beside Qt's libraries.
        set(launcher ${CMAKE_CROSSCOMPILING_EMULATOR})
        set(folder "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    else()
        set(folder "${PROJECT_BINARY_DIR}/tests")
    endif()
    add_executable(${target} ${arg_SUITES} ${arg_SOURCES})
    trestle_configure(${target} ${header})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${folder}")
    # The moc of Qt 6.4 cannot parse libstdc++'s <concepts> when that is the first header it meets.
    set_target_properties(${target} PROPERTIES AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
    target_link_libraries(${target} PRIVATE trestle_test_support ${arg_LINK})
    if(NOT MSVC)
        # Of two copies of a template the linker keeps the first, which must not be the unoptimised one.
        foreach(library core ratchet titanfall totem exchange)
            target_link_options(${target} PRIVATE $<TARGET_FILE:trestle_${library}>)
            add_dependencies(${target} trestle_${library})
        endforeach()
    endif()
    if(MINGW AND CMAKE_CROSSCOMPILING)
        # MinGW's own linker takes minutes over unoptimised code.
        target_link_options(${target} PRIVATE -fno-use-linker-plugin "-B${PROJECT_SOURCE_DIR}/packaging/windows/lld")
    endif()
    # GCC takes the sources of a unity build for headers. The second flag is for clang-tidy, which gets both.
    target_compile_options(${target} PRIVATE
                           "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wno-unknown-warning-option>")
    foreach(source IN LISTS arg_SUITES)
        cmake_path(GET source STEM suite)
        add_test(NAME ${name}/${suite} COMMAND ${launcher} $<TARGET_FILE:${target}> ${suite})
        # QtTest's own limit, of five minutes, is too short under the sanitizers and Wine.
        set_tests_properties(${name}/${suite} PROPERTIES TIMEOUT 1500 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1500000)
        if(arg_WINDOW)
            # Two that look for a free display at once can find the same.
            set_tests_properties(${name}/${suite} PROPERTIES RESOURCE_LOCK display)
        endif()
    endforeach()
endfunction()

# Lists a suite that cannot run on this system as skipped, with the reason.
function(trestle_skipped_test name reason)
    add_test(NAME "${name} (${reason})" COMMAND "${CMAKE_COMMAND}" -E echo "${reason}")
    set_tests_properties("${name} (${reason})" PROPERTIES SKIP_REGULAR_EXPRESSION .)
endfunction()

add_subdirectory(app)
add_subdirectory(bench)
add_subdirectory(core)
add_subdirectory(formats/exchange)
add_subdirectory(formats/ratchet)
add_subdirectory(formats/titanfall)
add_subdirectory(formats/totem)
add_subdirectory(fuzz)
add_subdirectory(robustness)
add_subdirectory(ui)
