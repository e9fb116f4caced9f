trestle_library(trestle_render
    SOURCES
        annotations.cpp
        child_window.cpp
        geometry.cpp
        instanced_models.cpp
        materials.cpp
        merged_models.cpp
        overlay_draw.cpp
        pipeline.cpp
        screen_painter.cpp
        textured_models.cpp
        textures.cpp
        viewport.cpp
    PUBLIC trestle_core Qt6::Gui
    PRIVATE trestle_shaders Qt6::3DCore Qt6::3DRender)
set_target_properties(trestle_render PROPERTIES AUTOMOC ON)

# The macros of windows.h must not reach other sources.
set_source_files_properties(child_window.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
