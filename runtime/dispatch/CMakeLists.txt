find_package(Threads REQUIRED)
weir_add_module(dispatch LIBRARY dispatch)
target_compile_definitions(weir_dispatch PRIVATE _GNU_SOURCE)
target_link_libraries(weir-dispatch PRIVATE Threads::Threads)
