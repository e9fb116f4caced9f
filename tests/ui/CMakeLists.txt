trestle_tests(window WINDOW
    SUITES drawing_test.cpp exchange_test.cpp gestures_test.cpp panels_test.cpp patches_test.cpp program_test.cpp
           scenery_test.cpp workflow_test.cpp budget_test.cpp unsaved_work_test.cpp derived_data_test.cpp
           look_test.cpp inspecting_test.cpp finding_test.cpp building_test.cpp assets_test.cpp
           collision_editing_test.cpp map_editing_test.cpp moby_editing_test.cpp
    SOURCES test_window.cpp window_main.cpp
    LINK trestle_wiring trestle_test_levels trestle_ratchet_synthetic)
add_dependencies(window_tests trestle)
