trestle_library(trestle_ratchet_synthetic
    SOURCES
        synthetic/synthetic_class.cpp
        synthetic/synthetic_level.cpp
        synthetic/synthetic_moby.cpp
        synthetic/synthetic_scenery.cpp
        synthetic/synthetic_texture.cpp
    PUBLIC trestle_ratchet)

trestle_tests(ratchet
    SUITES
        class_fields_test.cpp
        damage_test.cpp
        disc_test.cpp
        edits_test.cpp
        identify_test.cpp
        light_set_test.cpp
        released_disc_test.cpp
        samples_test.cpp
        saving_test.cpp
        scenery_test.cpp
        sequel_classes_test.cpp
        sequels_test.cpp
        synthetic_test.cpp
        wad_test.cpp
        chunks_test.cpp
        memory_test.cpp
        occlusion_test.cpp
        sequel_disc_test.cpp
    SOURCES
        fixtures.cpp
        game_decompressor.cpp
        sequel_fixtures.cpp
    LINK trestle_ratchet trestle_ratchet_synthetic)
target_include_directories(ratchet_tests PRIVATE "${PROJECT_SOURCE_DIR}/packaging/compat")

target_sources(trestle-bench PRIVATE ratchet_bench.cpp)
target_link_libraries(trestle-bench PRIVATE trestle_ratchet_synthetic ZLIB::ZLIB)

add_subdirectory(collision)
add_subdirectory(import)
add_subdirectory(gameplay)
