# The libraries are static, so a program needs what they link privately too.
include(CMakeFindDependencyMacro)
find_dependency(Qt6 6.4 COMPONENTS Core)
find_dependency(Eigen3 3.4 NO_MODULE)
find_dependency(assimp)
find_dependency(fmt)
find_dependency(meshoptimizer)
find_dependency(nlohmann_json)
find_dependency(Threads)
find_dependency(ZLIB)

include("${CMAKE_CURRENT_LIST_DIR}/TrestleTargets.cmake")
