trestle_tests(ratchet_gameplay
    SUITES
        class_copy_test.cpp
        moby_edits_test.cpp
        object_edits_test.cpp
        populated_test.cpp
        texture_edits_test.cpp
    SOURCES
        ../fixtures.cpp
        populated.cpp
        stored_mobys.cpp
    LINK trestle_ratchet trestle_ratchet_shapes trestle_ratchet_synthetic)
