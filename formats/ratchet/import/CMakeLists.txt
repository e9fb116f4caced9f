find_package(meshoptimizer REQUIRED GLOBAL)

target_sources(trestle_ratchet PRIVATE
    class_edits.cpp
    class_geometry.cpp
    class_import.cpp
    class_materials.cpp
    classes_write.cpp
    clusters.cpp
    light_slots.cpp
    nearest_face.cpp
    numbering.cpp
    packed_class.cpp
    packets.cpp
    simplify.cpp
    stored_lod.cpp
    strips.cpp
    texture_encode.cpp
    texture_plan.cpp
    texture_write.cpp
    welded_model.cpp)
# Its compile definitions concern only those who build it.
target_link_libraries(trestle_ratchet PRIVATE $<LINK_ONLY:meshoptimizer::meshoptimizer>)
target_include_directories(trestle_ratchet SYSTEM PRIVATE
    $<TARGET_PROPERTY:meshoptimizer::meshoptimizer,INTERFACE_INCLUDE_DIRECTORIES>)
