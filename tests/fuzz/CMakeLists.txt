option(TRESTLE_FUZZERS "Build trestle-fuzz, which needs the preset \"sanitize\"" OFF)

# Only the fuzzers need the targets to be fast.
if(NOT TRESTLE_FUZZERS)
    set(header test)
endif()
trestle_library(trestle_fuzz_targets
    HEADER ${header}
    SOURCES
        exchange_targets.cpp
        exercise.cpp
        ratchet_codec_targets.cpp
        ratchet_disc_target.cpp
        ratchet_level_targets.cpp
        titanfall_asset_targets.cpp
        titanfall_targets.cpp
        totem_targets.cpp
    PUBLIC trestle_test_random trestle_test_support trestle_formats
    PRIVATE trestle_ratchet trestle_ratchet_synthetic trestle_titanfall trestle_totem)

if(UNIX)
    # Compiled in every build, so that it is linted and cannot rot.
    add_library(trestle_fuzz_main OBJECT fuzz_main.cpp)
    trestle_configure(trestle_fuzz_main)
    target_link_libraries(trestle_fuzz_main PUBLIC trestle_fuzz_targets)
endif()

if(TRESTLE_FUZZERS)
    foreach(library core exchange formats ratchet titanfall totem)
        # Tracing every comparison slows the geometry down, and the mutator knows the fields anyway.
        target_compile_options(trestle_${library} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
    endforeach()
    add_executable(trestle-fuzz)
    target_link_libraries(trestle-fuzz PRIVATE trestle_fuzz_main)
    target_link_options(trestle-fuzz PRIVATE -fsanitize=fuzzer)
endif()
