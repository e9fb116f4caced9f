trestle_tests(ratchet
    SUITES
        samples_test.cpp
    SOURCES fixtures.cpp
    LINK trestle_ratchet
    PRECOMPILE "${PROJECT_SOURCE_DIR}/core/document/format.h")
