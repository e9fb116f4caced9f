# Names of release 0.1 whose inside has moved on. The headers are installed at their old paths, and the sources go
# into the libraries that had those functions. Only their tests may use them.
foreach(library IN ITEMS core formats/ratchet formats/titanfall formats/totem)
    cmake_path(GET library FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${library}/*.cpp")
    if(sources)
        add_library(trestle_${name}_compat OBJECT ${sources})
        trestle_configure(trestle_${name}_compat)
        target_include_directories(trestle_${name}_compat PRIVATE .)
        target_link_libraries(trestle_${name}_compat PRIVATE Eigen3::Eigen fmt::fmt)
        target_sources(trestle_${name} PRIVATE $<TARGET_OBJECTS:trestle_${name}_compat>)
    endif()
endforeach()

install(DIRECTORY ./ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/trestle" COMPONENT libraries FILES_MATCHING PATTERN *.h)
