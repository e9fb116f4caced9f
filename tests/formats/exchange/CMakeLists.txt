trestle_tests(exchange
    SUITES
        diff_test.cpp
        exported_models_test.cpp
        models_test.cpp
        patch_test.cpp
        tables_test.cpp
        triangulation_test.cpp
    LINK trestle_test_levels)

target_sources(trestle-bench PRIVATE exchange_benchmarks.cpp)
