weir_add_module(simt_instrument LIBRARY transforms DEPENDS core llvm simt
                PASSES weir_simt_report_bounds_pass weir_simt_step_budget_pass)
