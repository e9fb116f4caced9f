# What every target of the project shares: language, warnings and a quick build.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Most of a source's time goes into the Eigen and Qt templates that its neighbours use too.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several sources as one")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20 CACHE STRING "How many; 0 for a whole target")

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these settings ccache skips every source that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE_PROGRAM}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold TRESTLE_HAS_MOLD)
if(TRESTLE_HAS_MOLD AND NOT WIN32)
    add_link_options(-fuse-ld=mold)
endif()

function(trestle_compile_options target)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${TRESTLE_WARNINGS_AS_ERRORS})
    if(WIN32)
        # Also where Qt is not used, or the targets could not share a precompiled header.
        target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:Qt6::Platform,INTERFACE_COMPILE_DEFINITIONS>)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Records are built with designated initialisers, which leave the other fields at their defaults.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
        # Programs too, or they could not share the libraries' precompiled headers.
        target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:-fPIC>)
    endif()
endfunction()

# trestle_precompiled_header(NAME [HEADERS header...] [LINK lib...] [OPTIONS flag...])
# Each also holds what nearly every source includes. The targets that use it get its options.
function(trestle_precompiled_header name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINK;OPTIONS")
    set(target trestle_${name}_header)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
    trestle_compile_options(${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF TRESTLE_OPTIONS "${arg_OPTIONS}")
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
    target_link_libraries(${target} PRIVATE Eigen3::Eigen fmt::fmt ${arg_LINK})
    set(common base/lazy.h base/text.h document/format.h io/byte_reader.h)
    list(TRANSFORM common PREPEND "${PROJECT_SOURCE_DIR}/core/")
    target_precompile_headers(${target} PRIVATE ${common} <set> <unordered_map> ${arg_HEADERS})
endfunction()

# trestle_configure(TARGET [HEADER]), with the name of a precompiled header.
function(trestle_configure target)
    trestle_compile_options(${target})
    set(header trestle_library_header)
    if(ARGN)
        set(header trestle_${ARGN}_header)
    endif()
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:${header},TRESTLE_OPTIONS>)
    target_precompile_headers(${target} REUSE_FROM ${header})
endfunction()

# trestle_library(NAME SOURCES file... [PUBLIC lib...] [PRIVATE lib...] [HEADER name])
function(trestle_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER" "SOURCES;PUBLIC;PRIVATE")
    add_library(${target} STATIC ${arg_SOURCES})
    trestle_configure(${target} ${arg_HEADER})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Its compile definitions concern only those who build it.
function(trestle_link_meshoptimizer target)
    target_link_libraries(${target} PRIVATE $<LINK_ONLY:meshoptimizer::meshoptimizer>)
    target_include_directories(${target} SYSTEM PRIVATE
        $<TARGET_PROPERTY:meshoptimizer::meshoptimizer,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

# While configuring, which is repeated when the drawing changes.
function(trestle_render_svg drawing side picture)
    find_program(RSVG_CONVERT rsvg-convert REQUIRED)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${drawing}")
    if("${drawing}" IS_NEWER_THAN "${picture}")
        execute_process(COMMAND "${RSVG_CONVERT}" --width ${side} --height ${side} --output "${picture}" "${drawing}"
                        COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()
