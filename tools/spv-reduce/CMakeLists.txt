weir_add_program(spv-reduce SOURCES main.c DEPENDS driver)
