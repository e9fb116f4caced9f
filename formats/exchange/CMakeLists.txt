find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

trestle_library(trestle_exchange
    SOURCES
        assimp_scene.cpp
        csv.cpp
        model_export.cpp
        png.cpp
    PUBLIC trestle_core
    PRIVATE assimp::assimp)
target_include_directories(trestle_exchange SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
