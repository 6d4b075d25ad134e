# Each NAME_test.c is a Check program that reaches the driver through the loader, as any program does.
find_library(WEIR_VULKAN_LOADER vulkan)
find_program(WEIR_GLSLANG glslangValidator)
if(NOT WEIR_VULKAN_LOADER OR NOT WEIR_GLSLANG)
  message(WARNING "The driver's tests need the loader and glslang (Debian: libvulkan-dev, glslang-tools)")
  return()
endif()
file(GLOB lavapipe /usr/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json)
set(WEIR_LAVAPIPE "" CACHE FILEPATH "The manifest of a lavapipe to load beside Weir; by default the system's")
string(REGEX MATCH -fsanitize sanitizer "${CMAKE_C_FLAGS}")
if(sanitizer) # Its leaks and races are not Weir's to mend.
  set(lavapipe "")
elseif(WEIR_LAVAPIPE)
  set(lavapipe ${WEIR_LAVAPIPE})
endif()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp)
foreach(source ${shaders})
  get_filename_component(name ${source} NAME_WE)
  add_custom_command(OUTPUT ${name}.spv DEPENDS ${source}
    COMMAND ${WEIR_GLSLANG} --quiet --target-env vulkan1.2 ${source} -o ${name}.spv)
  list(APPEND binaries ${name}.spv)
endforeach()
add_custom_target(vulkan_shaders DEPENDS ${binaries})

add_library(vulkan_harness STATIC harness.c)
weir_set_compile_options(vulkan_harness)
add_dependencies(vulkan_harness vulkan_shaders weir-vulkan)
target_compile_definitions(vulkan_harness PUBLIC _GNU_SOURCE FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  MANIFEST="${PROJECT_BINARY_DIR}/share/vulkan/icd.d/weir_icd.json" LAVAPIPE="${lavapipe}"
  IS_SANITIZED=$<BOOL:${sanitizer}> HAS_OWN_LLVM=$<BOOL:${WEIR_HAS_STATIC_LLVM_${WEIR_LLVM_VERSION}}>)
target_link_libraries(vulkan_harness PUBLIC
  weir_vulkan_headers ${WEIR_VULKAN_LOADER} PkgConfig::CHECK Threads::Threads)

add_custom_target(vulkan_tests)
file(GLOB tests CONFIGURE_DEPENDS *_test.c)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  weir_add_program(vulkan_${name} SOURCES ${source})
  target_link_libraries(vulkan_${name} PRIVATE vulkan_harness)
  set_target_properties(vulkan_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(vulkan_tests vulkan_${name})
  add_test(NAME vulkan_${name} COMMAND vulkan_${name})
  set_tests_properties(vulkan_${name} PROPERTIES ENVIRONMENT CK_DEFAULT_TIMEOUT=120)
endforeach()
