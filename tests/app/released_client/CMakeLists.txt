cmake_minimum_required(VERSION 3.25)
project(ReleasedClient LANGUAGES CXX)

find_package(Trestle 0.1 REQUIRED)
message(STATUS "Trestle ${Trestle_VERSION}")

file(STRINGS ../../data/release-0.1/headers.txt headers)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
file(WRITE "${PROJECT_BINARY_DIR}/released_headers.h" ${headers})

add_executable(client client.cpp)
target_compile_options(client PRIVATE -include "${PROJECT_BINARY_DIR}/released_headers.h")
target_link_libraries(client PRIVATE Trestle::core Trestle::formats)

add_executable(kinds kinds.cpp)
target_link_libraries(kinds PRIVATE Trestle::core Trestle::formats)
