# Each game's tests add their benchmarks to this target.
add_executable(trestle-bench benchmark.cpp editor_benchmarks.cpp frame_benchmarks.cpp plain_window.cpp)
trestle_configure(trestle-bench widgets)
target_link_libraries(trestle-bench PRIVATE trestle_wiring trestle_demo_files trestle_ratchet_synthetic trestle_titanfall_synthetic Qt6::Test)

if(WIN32)
    # The benchmarks compare with Unix programs.
    set_target_properties(trestle-bench PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS 3DExtras)
add_executable(trestle-empty-window empty_window.cpp)
trestle_compile_options(trestle-empty-window)
target_link_libraries(trestle-empty-window PRIVATE Qt6::3DExtras)
add_dependencies(trestle-bench trestle-empty-window)
