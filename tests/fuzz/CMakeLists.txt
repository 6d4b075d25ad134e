# NAME_target.c becomes the program fuzz-NAME. With WEIR_LIBFUZZER it searches for faults; otherwise
# it replays the files that it is given. README.md says how to run them.
option(WEIR_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)

set(fuzzed_modules ${all_modules})
list(REMOVE_ITEM fuzzed_modules driver)
add_library(fuzz_support STATIC trial.c exercise.c
            ${PROJECT_BINARY_DIR}/tools/driver/weir_registered.c)
weir_set_compile_options(fuzz_support)
weir_use_modules(fuzz_support ${fuzzed_modules})
if(TARGET weir-codegen)
  target_compile_definitions(fuzz_support PRIVATE WEIR_FUZZ_EXPORT)
endif()

foreach(name assembly binary text pipeline)
  weir_add_program(fuzz-${name} SOURCES ${name}_target.c DEPENDS ${fuzzed_modules})
  target_link_libraries(fuzz-${name} PRIVATE fuzz_support)
  if(WEIR_LIBFUZZER)
    target_sources(fuzz-${name} PRIVATE mutators.c)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz-${name} PRIVATE replay.c)
  endif()
endforeach()

# Checks that take too long for each input of a search, and so only replay.
set(checks fail_allocations print_in_locale)
if(TARGET weir-codegen)
  list(APPEND checks run_guarded)
endif()
foreach(check ${checks})
  string(REPLACE _ - program ${check})
  weir_add_program(${program} SOURCES ${check}.c replay.c DEPENDS ${fuzzed_modules})
  target_link_libraries(${program} PRIVATE fuzz_support)
endforeach()
