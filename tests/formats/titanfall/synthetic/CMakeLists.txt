trestle_library(trestle_titanfall_synthetic
    SOURCES plain_search.cpp synthetic_map.cpp untidy_meshes.cpp
    PUBLIC trestle_titanfall)
target_include_directories(trestle_titanfall_synthetic PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
