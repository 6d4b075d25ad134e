weir_add_module(core LIBRARY core)
configure_file(version.h.in include/weir/version.h @ONLY)
