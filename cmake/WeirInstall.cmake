# What `cmake --install` and CPack put where. Every installed file finds the others relative to
# itself, so the prefix may be moved.

set(tools spv-opt spv-reduce spv-run)
set(components driver codegen transforms dialects core dispatch) # In the linker's order.
if(NOT TARGET weir-codegen)
  list(REMOVE_ITEM tools spv-run)
  list(REMOVE_ITEM components codegen)
endif()
foreach(tool ${tools})
  add_executable(Weir::${tool} ALIAS ${tool})
endforeach()
if(NOT WEIR_INSTALL)
  return()
endif()

# ---- Programs, libraries and headers

file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(${tools} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
if(TARGET weir-codegen) # For an LLVM outside the system's folders.
  set_target_properties(weir-codegen ${tools} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(TARGETS ${tools} EXPORT WeirTargets)
foreach(component ${components})
  install(TARGETS weir-${component} EXPORT WeirTargets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  get_target_property(folders weir-${component} WEIR_PUBLIC_FOLDERS)
  foreach(folder ${folders})
    if(EXISTS ${folder}/weir)
      install(DIRECTORY ${folder}/weir TYPE INCLUDE)
    endif()
  endforeach()
endforeach()
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES README.md LICENSE TYPE DOC)

# ---- find_package(Weir)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Weir)
# Not in the build's root, where find_package() would take them for an installation.
set(staged ${PROJECT_BINARY_DIR}/package)
configure_file(cmake/WeirConfig.cmake.in ${staged}/WeirConfig.cmake @ONLY)
write_basic_package_version_file(${staged}/WeirConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT WeirTargets NAMESPACE Weir:: DESTINATION ${package_folder})
install(FILES ${staged}/WeirConfig.cmake ${staged}/WeirConfigVersion.cmake
              cmake/WeirGenerateOps.cmake cmake/opgen.c
        DESTINATION ${package_folder})

# ---- pkg-config

function(weir_install_pkg_config name description libraries other_flags)
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${here} OUTPUT_VARIABLE to_prefix)
  file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM libraries PREPEND -lweir-)
  if(BUILD_SHARED_LIBS)
    list(PREPEND libraries [[-Wl,-rpath,${libdir}]])
  else()
    list(APPEND libraries ${other_flags})
  endif()
  list(JOIN libraries " " flags)
  configure_file(cmake/weir.pc.in ${staged}/${name}.pc @ONLY)
  install(FILES ${staged}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(static_flags -Wl,--export-dynamic -ldl -pthread)
if(TARGET weir-codegen)
  list(APPEND static_flags ${WEIR_LLVM_LIBRARY})
endif()
weir_install_pkg_config(weir "${PROJECT_DESCRIPTION}" "${components}" "${static_flags}")
weir_install_pkg_config(weir-dispatch "Runs kernels that Weir compiled ahead of time" dispatch -pthread)

# ---- cpack

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_PACKAGE_NAME weir)
  set(CPACK_PACKAGE_CONTACT "The Weir developers")
  set(CPACK_GENERATOR TGZ)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/__pycache__/" "^${PROJECT_SOURCE_DIR}/build")
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
