find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

trestle_library(trestle_exchange
    SOURCES
        assimp_writer.cpp
        bps_codec.cpp
        bps_stream.cpp
        csv.cpp
        csv_reader.cpp
        export_items.cpp
        file_sorts.cpp
        gltf_source.cpp
        gltf_writer.cpp
        material_builder.cpp
        material_import.cpp
        material_source.cpp
        model_builder.cpp
        model_export.cpp
        model_import.cpp
        model_text.cpp
        mtl_reader.cpp
        named_files.cpp
        obj_source.cpp
        patch_files.cpp
        patch_matching.cpp
        picture_files.cpp
        pictures.cpp
        ply_check.cpp
        stl_source.cpp
        table_import.cpp
        triangulation.cpp
        vcdiff_read.cpp
        vcdiff_write.cpp
        welding.cpp
    PUBLIC trestle_core
    PRIVATE assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json Qt6::Core ZLIB::ZLIB)
target_include_directories(trestle_exchange SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
