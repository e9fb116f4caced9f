trestle_library(trestle_ratchet_shapes SOURCES shapes.cpp PUBLIC trestle_core)

trestle_tests(ratchet_import
    SUITES
        geometry_test.cpp
        level_import_test.cpp
        replacing_test.cpp
        texture_test.cpp
    SOURCES
        ../fixtures.cpp
        vector_unit.cpp
    LINK trestle_exchange trestle_ratchet trestle_ratchet_shapes)

target_sources(trestle-bench PRIVATE import_bench.cpp)
target_link_libraries(trestle-bench PRIVATE
    trestle_exchange trestle_ratchet_shapes $<LINK_ONLY:assimp::assimp> $<LINK_ONLY:meshoptimizer::meshoptimizer>)
