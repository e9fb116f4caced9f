cmake_minimum_required(VERSION 3.25)
project(Trestle VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Level viewer and editor for Ratchet & Clank and Titanfall")

option(TRESTLE_TESTS "Build the tests and benchmarks" ON)
option(TRESTLE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

include(GNUInstallDirs)
include(packaging/cmake/Targets.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg 3DCore 3DRender 3DLogic)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_subdirectory(core)
add_subdirectory(formats)

if(TRESTLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
