cmake_minimum_required(VERSION 3.25)
project(LiftExample LANGUAGES CXX)

find_package(Trestle 0.1 REQUIRED)

add_executable(lift lift.cpp)
target_link_libraries(lift PRIVATE Trestle::core Trestle::formats)
