// What the generic passes may assume about simt.load.
#ifndef WEIR_SIMT_LOAD_H
#define WEIR_SIMT_LOAD_H

#include <weir/interfaces.h>

weir_folded weir_simt_fold_load(const weir_op *op, weir_attrs constants);
extern const weir_memory_read weir_simt_load_read;

#endif
