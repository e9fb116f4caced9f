trestle_library(trestle_totem_synthetic
    SOURCES
        synthetic/plain_patch.cpp
        synthetic/synthetic_archive.cpp
    PUBLIC trestle_totem)

trestle_tests(totem
    SUITES
        damage_test.cpp discs_test.cpp edits_test.cpp files_test.cpp pictures_test.cpp
           structure_test.cpp
        samples_test.cpp
        shapes_test.cpp
    SOURCES
        fixtures.cpp
        stored_rules.cpp stored_tree.cpp
    LINK trestle_totem trestle_totem_synthetic)

target_sources(trestle-bench PRIVATE totem_bench.cpp)
target_link_libraries(trestle-bench PRIVATE trestle_totem_synthetic)
