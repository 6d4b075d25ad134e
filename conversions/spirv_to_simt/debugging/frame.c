// Lowers the marks of spirv-prepare-debugging. Each invocation has a frame: a table with the
// address of every variable. Nothing recurses, so all calls of a function can share their words in
// it.
#include "debugging.h"
#include <weir/internal/prepare_debugging.h>

enum { WORD_SIZE = 8 };

/// A breakpoint picks an invocation by these, so they are there whether or not the kernel uses
/// them.
static const struct {
  const char *name;
  weir_spirv_built_in built_in;
  size_t components;
} ids[] = {{"gl_GlobalInvocationID", WEIR_SPIRV_BUILT_IN_GLOBAL_INVOCATION_ID, 3},
           {"gl_WorkGroupID", WEIR_SPIRV_BUILT_IN_WORKGROUP_ID, 3},
           {"gl_LocalInvocationID", WEIR_SPIRV_BUILT_IN_LOCAL_INVOCATION_ID, 3},
           {"gl_LocalInvocationIndex", WEIR_SPIRV_BUILT_IN_LOCAL_INVOCATION_INDEX, 1}};

static void store_at(weir_builder *b, weir_value *value, weir_value *memory, int64_t offset) {
  weir_simt_store(b, value, memory, weir_llvm_i64(b, offset), NULL);
}

static void add_variable(weir_lowering *lowering, weir_debug_entry variable) {
  weir_push(lowering->arena, &lowering->debugging->variables,
            weir_debug_attr(weir_op_context(lowering->kernel), variable));
}

/// The members of a block with no instance name are variables themselves.
static void describe_variable(weir_lowering *lowering, weir_debug_entry variable) {
  if (variable.name.count) add_variable(lowering, variable);
  weir_attrs members = weir_attr_elements(weir_debug_entry_of(variable.type).members);
  for (size_t i = 0; !variable.name.count && i < members.count; i++) {
    weir_debug_entry member = weir_debug_entry_of(members.at[i]);
    member.tag = WEIR_TAG_VARIABLE;
    member.number = variable.number;
    add_variable(lowering, member);
  }
}

static void declare_ids(weir_builder *b, weir_lowering *lowering) {
  const weir_type *i32 = weir_int_type(b, 32);
  for (size_t i = 0; i < WEIR_COUNT_OF(ids); i++) {
    const weir_type *type = ids[i].components > 1 ? weir_vector_type(i32, ids[i].components) : i32;
    weir_value *memory = weir_allocate(b, lowering, WEIR_SIMT_PRIVATE, 4 * ids[i].components);
    weir_value *id = weir_build_built_in(b, lowering, ids[i].built_in, type);
    for (int64_t j = 0; j < (int64_t)ids[i].components; j++)
      store_at(b, type == i32 ? id : weir_llvm_extractelement(b, id, weir_llvm_i32(b, j)), memory,
               4 * j);
    int64_t word = lowering->debugging->words++;
    store_at(b, weir_llvm_ptrtoint(b, weir_int_type(b, 64), memory), lowering->debugging->frame,
             word * WORD_SIZE);
    add_variable(lowering, (weir_debug_entry){.tag = WEIR_TAG_VARIABLE,
                                              .name = weir_str(ids[i].name),
                                              .number = word,
                                              .type = weir_describe_type(
                                                  lowering, (weir_spirv_view){.type = type})});
  }
}

static weir_value *frame_of(weir_builder *b, weir_lowering *lowering) {
  if (lowering->debugging) return lowering->debugging->frame;
  lowering->debugging = WEIR_NEW(lowering->arena, weir_debugging, 1);
  weir_value *frame = weir_allocate(b, lowering, WEIR_SIMT_PRIVATE, WORD_SIZE);
  lowering->debugging->frame = frame;
  if (b->status) return frame;
  weir_builder entry = weir_builder_after(weir_value_op(frame));
  declare_ids(&entry, lowering);
  b->status = entry.status;
  return frame;
}

static int64_t word_for(weir_lowering *lowering, const weir_attr *declared, const weir_type *type,
                        const weir_pointer *pointer) {
  weir_debugging *debugging = lowering->debugging;
  const int64_t *known = weir_map_get(&debugging->word_of, WEIR_KEY(declared));
  if (known) return *known;
  weir_debug_entry variable = weir_debug_entry_of(declared);
  variable.number = debugging->words++;
  variable.type = weir_is_table_pointer(type) ? weir_describe_table(lowering, pointer->view.type)
                                              : weir_describe_type(lowering, pointer->view);
  describe_variable(lowering, variable);
  weir_map_put(lowering->arena, &debugging->word_of, WEIR_KEY(declared),
               weir_arena_copy(lowering->arena, &variable.number, 1, sizeof variable.number));
  return variable.number;
}

static weir_status lower_mark(weir_builder *b, const weir_match *m) {
  if (!weir_is_debug_mark(m->op)) return weir_no_match(b, "it is not for a debugger");
  weir_value *frame = frame_of(b, m->data);
  const weir_attr *variable = weir_variable_of_mark(m->op);
  if (variable) {
    weir_pointer pointer = weir_pointer_operand(m, 0);
    int64_t word = word_for(m->data, variable, weir_operand_type(m->op, 0), &pointer);
    if (pointer.base) store_at(b, weir_pointer_address(b, &pointer), frame, word * WORD_SIZE);
  } else {
    weir_simt_statement(b, frame);
  }
  return weir_erase(b, m->op);
}

const weir_patterns weir_debug_mark_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_ext_inst_op, .rewrite = lower_mark, .benefit = 1});

void weir_finish_debugging(const weir_lowering *lowering) {
  const weir_debugging *debugging = lowering->debugging;
  if (!debugging) return;
  weir_simt_allocate_set_size(weir_value_op(debugging->frame), debugging->words * WORD_SIZE);
  weir_simt_kernel_set_debug_variables(lowering->kernel,
                                       weir_array_attr(weir_op_context(lowering->kernel),
                                                       WEIR_AS(weir_attrs, debugging->variables)));
}
