target_sources(trestle_ratchet PRIVATE
    baseline.cpp
    class_surface.cpp
    collision_face.cpp
    collision_grid.cpp
    collision_objects.cpp
    collision_read.cpp
    collision_save.cpp
    collision_state.cpp
    collision_view.cpp
    collision_write.cpp
    following.cpp
    level_collision.cpp
    model_faces.cpp
    opened_collision.cpp
    ownership.cpp
    ownership_file.cpp
    side_files.cpp)
