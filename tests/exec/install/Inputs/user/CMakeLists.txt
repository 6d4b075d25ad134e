# A user's project, which finds Weir, or fetches it from the git repository WEIR_URL.
cmake_minimum_required(VERSION 3.25)
project(User LANGUAGES C)

if(WEIR_URL)
  include(FetchContent)
  FetchContent_Declare(Weir GIT_REPOSITORY ${WEIR_URL} GIT_TAG ${WEIR_COMMIT})
  FetchContent_MakeAvailable(Weir)
else()
  find_package(Weir 0.1 REQUIRED COMPONENTS codegen ${COMPONENT})
endif()

add_executable(jit ${WEIR_EXAMPLES}/jit/main.c)
target_link_libraries(jit PRIVATE Weir::codegen)

add_subdirectory(${WEIR_EXAMPLES}/toy toy)
add_custom_target(lowered ALL
  COMMAND Weir::spv-opt --load-dialect-plugin=$<TARGET_FILE:toy-plugin> --convert-toy-to-arith
          --gpu-lower-to-spirv ${WEIR_EXAMPLES}/toy/power.mlir -o power.spv)
