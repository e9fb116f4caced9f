# Installs core/ and formats/ for find_package(Trestle): trestle_NAME becomes Trestle::NAME.

include(CMakePackageConfigHelpers)

set(headers "${CMAKE_INSTALL_INCLUDEDIR}/trestle")
set(config "${CMAKE_INSTALL_LIBDIR}/cmake/Trestle")

function(trestle_export_folder folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        string(REGEX REPLACE "^trestle_" "" name ${target})
        set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
        target_compile_features(${target} INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
        install(TARGETS ${target} EXPORT Trestle COMPONENT libraries INCLUDES DESTINATION "${headers}")
    endforeach()
    get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
        trestle_export_folder("${subfolder}")
    endforeach()
endfunction()

foreach(folder IN ITEMS "${PROJECT_SOURCE_DIR}/core" "${PROJECT_SOURCE_DIR}/formats")
    trestle_export_folder("${folder}")
    install(DIRECTORY "${folder}" DESTINATION "${headers}" COMPONENT libraries FILES_MATCHING PATTERN *.h)
endforeach()

write_basic_package_version_file(TrestleConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT Trestle NAMESPACE Trestle:: FILE TrestleTargets.cmake DESTINATION "${config}" COMPONENT libraries)
install(FILES cmake/TrestleConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/TrestleConfigVersion.cmake"
        DESTINATION "${config}" COMPONENT libraries)
