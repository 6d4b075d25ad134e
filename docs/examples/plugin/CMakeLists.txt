cmake_minimum_required(VERSION 3.25)
project(Divide LANGUAGES C)
find_package(Weir REQUIRED COMPONENTS driver)

add_library(divide MODULE divide.c)
set_target_properties(divide PROPERTIES PREFIX "")
target_link_libraries(divide PRIVATE Weir::driver)
