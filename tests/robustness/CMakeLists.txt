trestle_library(trestle_test_random SOURCES mutation.cpp random_edits.cpp PUBLIC trestle_core)

# A kill, a full disk and the peak of memory take a process of their own, which is made by fork().
if(UNIX)
    set(forking SUITES faults_test.cpp limits_test.cpp SOURCES child_process.cpp)
endif()
trestle_tests(robustness
    SUITES random_edits_test.cpp ../fuzz/replay_test.cpp
    ${forking}
    LINK trestle_fuzz_targets trestle_test_levels)

if(UNIX)
    # By far the longest, so it starts first.
    set_tests_properties(robustness/faults_test PROPERTIES COST 1000)
else()
    trestle_skipped_test(robustness/faults_test "it needs fork")
    trestle_skipped_test(robustness/limits_test "it needs fork")
endif()
