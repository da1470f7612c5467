cmake_minimum_required(VERSION 3.22)
project(fuse LANGUAGES C)

find_package(windup 0.1 REQUIRED)
add_executable(fuse fuse.c)
target_link_libraries(fuse PRIVATE windup::windup)
