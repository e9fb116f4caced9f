# Each folder is compiled into the programs that link trestle_FOLDER, as ":/FOLDER/FILE".
foreach(folder IN ITEMS demo icons shaders)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*")
    add_library(trestle_${folder}_data OBJECT)
    set_target_properties(trestle_${folder}_data PROPERTIES UNITY_BUILD OFF)
    qt_add_resources(trestle_${folder}_data ${folder} PREFIX / FILES ${files})
    # As objects, because the linker would drop an archive's member that nothing names.
    add_library(trestle_${folder} INTERFACE)
    target_link_libraries(trestle_${folder} INTERFACE $<TARGET_OBJECTS:trestle_${folder}_data> Qt6::Core)
    add_dependencies(trestle_${folder} trestle_${folder}_data)
endforeach()

if(NOT TARGET Qt6::Svg)
    file(GLOB drawings icons/*.svg)
    foreach(drawing IN LISTS drawings)
        cmake_path(GET drawing STEM name)
        # Larger than any screen shows it.
        trestle_render_svg("${drawing}" 144 "${CMAKE_CURRENT_BINARY_DIR}/${name}.png")
        list(APPEND pictures "${CMAKE_CURRENT_BINARY_DIR}/${name}.png")
    endforeach()
    qt_add_resources(trestle_icons_data pictures PREFIX /icons BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${pictures})
endif()

# The manual, as ":/docs/PAGE".
file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/*.png")
qt_add_resources(trestle_icons_data manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${pages})
