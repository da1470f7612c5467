cmake_minimum_required(VERSION 3.22)
project(orbits LANGUAGES C)

find_package(windup REQUIRED)
add_executable(orbits main.c)
target_link_libraries(orbits PRIVATE windup::windup)
