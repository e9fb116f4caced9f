# Each game's tests add their benchmarks to this target.
add_executable(trestle-bench benchmark.cpp)
trestle_configure(trestle-bench)
target_link_libraries(trestle-bench PRIVATE trestle_core Qt6::Core)
target_precompile_headers(trestle-bench PRIVATE ${TRESTLE_COMMON_HEADERS})
