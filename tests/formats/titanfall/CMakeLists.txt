add_subdirectory(synthetic)

trestle_tests(titanfall
    SUITES
        entity_edits_test.cpp
        vpk_test.cpp
        map_checks_test.cpp
        map_convert_test.cpp
        map_edits_test.cpp
        map_files_test.cpp
        map_import_test.cpp
        map_limits_test.cpp
        map_overlays_test.cpp
        map_probe_test.cpp
        map_random_test.cpp
        map_samples_test.cpp
        map_verify_test.cpp
        map_entities_test.cpp
        real_maps_test.cpp
        map_view_test.cpp
        map_brushes_test.cpp
        asset_files_test.cpp
        map_assets_test.cpp
        brush_edits_test.cpp
        triangle_edits_test.cpp
    SOURCES map_support.cpp
    LINK trestle_titanfall trestle_titanfall_synthetic)

target_sources(trestle-bench PRIVATE archive_benchmarks.cpp asset_benchmarks.cpp map_benchmarks.cpp)
target_link_libraries(trestle-bench PRIVATE trestle_titanfall trestle_titanfall_synthetic)
