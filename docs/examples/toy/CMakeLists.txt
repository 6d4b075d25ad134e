# CMakeLists.txt
cmake_minimum_required(VERSION 3.25)
project(Toy LANGUAGES C)
if(NOT TARGET Weir::driver)
  find_package(Weir REQUIRED COMPONENTS dialects driver)
endif()

add_library(toy OBJECT toy_ops.c toy_to_arith.c)
set_target_properties(toy PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(toy PUBLIC Weir::dialects)
weir_generate_ops(toy DEF toy_ops.def DIALECT toy_dialect HEADER toy_ops.h)

add_executable(toy-opt toy_opt.c)
target_link_libraries(toy-opt PRIVATE toy Weir::driver)

add_library(toy-plugin MODULE toy_plugin.c)
target_link_libraries(toy-plugin PRIVATE toy Weir::driver)
