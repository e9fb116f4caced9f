trestle_tests(core
    SUITES base_test.cpp editing_test.cpp files_test.cpp retail_test.cpp tools_test.cpp view_test.cpp
           first_view_test.cpp disc_backup_test.cpp sources_test.cpp
           any_game_test.cpp threads_test.cpp kinds_test.cpp colors_test.cpp names_test.cpp
    LINK trestle_test_levels)
