trestle_tests(titanfall
    SUITES map_files_test.cpp map_samples_test.cpp
    SOURCES map_support.cpp
    LINK trestle_titanfall)
