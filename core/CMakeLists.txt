trestle_library(trestle_core
    SOURCES
        base/color.cpp
        base/error.cpp
        base/math.cpp
        base/orientation.cpp
        base/parallel.cpp
        base/text.cpp
        document/document.cpp
        document/document_apply.cpp
        document/format.cpp
        document/kind.cpp
        document/object_id.cpp
        document/property_value.cpp
        document/value.cpp
        io/byte_reader.cpp
        io/bytes.cpp
        io/file.cpp
        io/file_list.cpp
        io/original_files.cpp
        io/safe_save.cpp
        scene/box_tree.cpp
        scene/model.cpp
        scene/overlay.cpp
    PUBLIC Eigen3::Eigen fmt::fmt
    PRIVATE Qt6::Core nlohmann_json::nlohmann_json Threads::Threads ZLIB::ZLIB)
