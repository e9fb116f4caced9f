target_sources(trestle_ratchet_synthetic PRIVATE ../synthetic/synthetic_collision.cpp)

trestle_tests(ratchet_collision
    SUITES
        following_test.cpp
        mesh_test.cpp
        ownership_test.cpp
    SOURCES ../fixtures.cpp
    LINK trestle_ratchet trestle_ratchet_synthetic)

target_sources(trestle-bench PRIVATE collision_bench.cpp)
