# Each game's tests add their benchmarks to this target.
add_executable(trestle-bench benchmark.cpp editor_benchmarks.cpp)
trestle_configure(trestle-bench)
target_link_libraries(trestle-bench PRIVATE trestle_wiring trestle_ratchet_synthetic trestle_titanfall_synthetic Qt6::Test)
target_precompile_headers(trestle-bench PRIVATE ${TRESTLE_COMMON_HEADERS})
