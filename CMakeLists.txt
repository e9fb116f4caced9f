cmake_minimum_required(VERSION 3.25)
project(Trestle VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Level viewer and editor for Ratchet & Clank, Titanfall and TotemTech")

option(TRESTLE_TESTS "Build the tests and benchmarks" ON)
option(TRESTLE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
# So that an installed program finds a Qt that is not the system's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
include(packaging/cmake/Targets.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets 3DCore 3DRender)
# Without it, the icons are drawn while building.
find_package(Qt6 6.4 QUIET OPTIONAL_COMPONENTS Svg)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

trestle_precompiled_header(library)
trestle_precompiled_header(widgets LINK Qt6::Widgets
    HEADERS <QApplication> <QComboBox> <QLabel> <QMenuBar> <QMessageBox> <QPushButton> <QTreeView> <QVBoxLayout>)

add_subdirectory(core)
add_subdirectory(formats)
add_subdirectory(packaging/compat)
add_subdirectory(resources)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(TRESTLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
