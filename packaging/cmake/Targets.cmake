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
    # Without these settings ccache passes over every source that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE_PROGRAM}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold TRESTLE_HAS_MOLD)
if(TRESTLE_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

set(TRESTLE_COMMON_HEADERS <Eigen/Geometry> <fmt/format.h> <algorithm> <filesystem> <functional> <map>
    <memory> <mutex> <optional> <span> <string> <unordered_map> <variant> <vector>)

function(trestle_configure target)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${TRESTLE_WARNINGS_AS_ERRORS})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Records are built with designated initialisers, which leave the other fields at their defaults.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    endif()
endfunction()

# trestle_library(NAME SOURCES file... [PUBLIC lib...] [PRIVATE lib...] [PRECOMPILE header...])
function(trestle_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE;PRECOMPILE")
    add_library(${target} STATIC ${arg_SOURCES})
    trestle_configure(${target})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_precompile_headers(${target} PRIVATE ${TRESTLE_COMMON_HEADERS} ${arg_PRECOMPILE})
endfunction()
