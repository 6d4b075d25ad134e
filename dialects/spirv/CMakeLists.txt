set(WEIR_SPIRV_HEADERS "" CACHE PATH "Prefix of SPIRV-Headers; by default the first that CMake finds")
if(WEIR_SPIRV_HEADERS)
  set(search PATHS ${WEIR_SPIRV_HEADERS} NO_DEFAULT_PATH)
  set(searched "under WEIR_SPIRV_HEADERS (${WEIR_SPIRV_HEADERS})")
else()
  set(search)
  set(searched "on this system")
endif()
find_path(grammar_folder spirv.core.grammar.json ${search}
  PATH_SUFFIXES include/spirv/unified1 spirv/unified1 NO_CACHE)
if(NOT grammar_folder)
  message(FATAL_ERROR "SPIRV-Headers was not found ${searched}. Install it (Debian: spirv-headers), "
    "or set -DWEIR_SPIRV_HEADERS to the folder that holds include/spirv/unified1.")
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# When configuring, so that the enumerations' header is there for whatever is compiled first.
execute_process(
  COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/grammar/generate.py
    ${grammar_folder} ${CMAKE_CURRENT_BINARY_DIR}
  OUTPUT_VARIABLE missing_features COMMAND_ERROR_IS_FATAL ANY)
if(missing_features)
  message(NOTICE "The SPIRV-Headers in ${grammar_folder} are old, so Weir will not read "
                 "${missing_features}, or later extensions.")
endif()
file(GLOB generator_inputs grammar/* ${grammar_folder}/*.grammar.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator_inputs} structure.def)

weir_add_module(spirv LIBRARY dialects DEPENDS core DIALECTS weir_spirv_dialect)
weir_generate_ops(weir_spirv DEF spirv_ops.def DIALECT weir_spirv_dialect
  HEADER weir/dialect/spirv_ops.h)
file(SHA1 ${grammar_folder}/spirv.core.grammar.json digest)
set_target_properties(weir_spirv PROPERTIES
  WEIR_GRAMMAR_DIGEST ${digest} WEIR_MISSING_FEATURES "${missing_features}")
