// What the parts of convert-spirv-to-simt share.
//
// A front end (shader.c) describes an entry point and its variables. All the rest depends only on
// that description: preparation, then the patterns, whose `data` is a weir_lowering.
#ifndef WEIR_SPIRV_TO_SIMT_LOWERING_H
#define WEIR_SPIRV_TO_SIMT_LOWERING_H

#include <weir/conversion.h>
#include <weir/dialect/simt.h>
#include <weir/dialect/spirv.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/image.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/internal/spirv_to_llvm.h>

enum {
  WEIR_MAX_ENTRY_POINTS = 1 << 10,

  WEIR_MAX_WORKGROUP_BYTES = 16 << 20,
  WEIR_MAX_PRIVATE_BYTES = 4 << 20,
  WEIR_MAX_TABLE_BYTES = 64 << 20,
  WEIR_MAX_ACCESSES = 1 << 20,
  WEIR_MAX_VALUE_PARTS = 1 << 16,
  WEIR_MAX_ALIGNMENT = 4096,
  /// Every allocation and table has it.
  WEIR_USUAL_ALIGNMENT = 64,
  /// A copy of more scalars than this is a loop.
  WEIR_LARGE_COPY = 64,
};

/// A slot of the interface, while it is being found out.
typedef struct weir_simt_binding {
  weir_slot slot;
  int32_t number;
  WEIR_VECTOR(weir_slot_view) views;
  bool is_restrict;     ///< Every view promises that nothing else reaches its memory.
  bool is_aliased;      ///< Some view says that something else may.
  weir_op *resource;    ///< Its simt.resource, once it is used.
  weir_op_vector loads; ///< Which are invariant if it turns out that nothing writes it.
  weir_image_state state;
  struct weir_simt_binding *buffer; ///< Of an image or a sampler: one that has the same place.
} weir_simt_binding;

typedef struct weir_opencl weir_opencl;
typedef struct weir_debugging weir_debugging;

typedef struct weir_lowering {
  weir_spirv_to_llvm_options value_options; ///< First, where the patterns for values expect it.
  weir_arena *arena;
  weir_op *module; ///< The spirv.module, which still has the symbols that the kernel refers to.
  weir_op *kernel;
  bool unchecked, prints, keeps_sites;
  bool makes_up_states;      ///< Of images, as the kernel will not run.
  weir_opencl *opencl;       ///< NULL for a shader.
  weir_debugging *debugging; ///< Once a mark for a debugger has been lowered.
  int64_t local_size[3];
  int32_t subgroup_size;
  /// DerivativeGroupQuads or DerivativeGroupLinear, or 0 for neither.
  weir_spirv_execution_mode_kind derivative_group;
  bool reveals_addresses; ///< The kernel can see the bits of a pointer to a variable.
  bool needs_local_size;  ///< So `local_size` only stands in for one.
  unsigned flushed_formats, signed_zero_formats; ///< As weir_format_bit() gives them.

  WEIR_VECTOR(weir_simt_binding *) bindings;
  weir_simt_binding *log;   ///< Once the kernel prints.
  weir_map binding_of;      ///< From a global variable.
  bool has_coherent_memory; ///< So a pointer of unknown origin may point to it.
  bool writes_anywhere;     ///< Through a pointer of unknown origin.

  weir_map allocation_of;   ///< From a global variable to its simt.allocate.
  bool has_explicit_layout; ///< In workgroup memory.
  /// The size of the memory that overlaid Workgroup blocks share; 0 without explicit layout.
  uint64_t workgroup_blocks;
  bool has_zeroed_block; ///< One of them has an initializer, which serves all.
  uint64_t allocated[2]; ///< By weir_simt_space.
  weir_map table_of;     ///< From a spirv.Variable's id to the constant that it always holds.
  weir_map global_of;    ///< From a type and a constant to the llvm.mlir.global with its bytes.
  uint64_t table_bytes;
  weir_map *program_variables; ///< To their globals, which all kernels share.

  weir_map pointer_of;    ///< From the id of a converted pointer's offset to its weir_pointer.
  weir_map facts_of;      ///< From a type to its weir_type_facts.
  weir_map natural_types; ///< From a type to the same without explicit layout.
  size_t access_count;
} weir_lowering;

static inline bool weir_is_null_or_undef(const weir_attr *constant) {
  return weir_attr_is(constant, &weir_spirv_null_attr_def) ||
         weir_attr_is(constant, &weir_spirv_undef_attr_def);
}
static inline bool weir_is_any_access_chain(const weir_op *op) {
  return weir_spirv_is_access_chain(op) || weir_op_is(op, &weir_spirv_ptr_access_chain_op) ||
         weir_op_is(op, &weir_spirv_in_bounds_ptr_access_chain_op);
}
/// The value of a spirv.Constant, or NULL.
static inline const weir_attr *weir_plain_constant(const weir_value *value) {
  return weir_op_is(weir_value_op(value), &weir_spirv_constant_op) ? weir_value_constant(value)
                                                                   : NULL;
}

// ---- The shader front end (shader.c, bindings.c)

/// Sets the local size and the float controls from the execution modes of `entry_point`.
weir_status weir_read_execution_modes(weir_lowering *lowering, const weir_pass *pass,
                                      const weir_op *entry_point);
/// The value of a constant symbol, or NULL if it is another symbol or has not been specialized.
const weir_attr *weir_constant_of_symbol(const weir_op *symbol);
/// Gives each descriptor and the push constants a slot, and measures the Workgroup blocks.
weir_status weir_collect_bindings(weir_lowering *lowering);
/// After conversion: marks the invariant loads, and returns the interface attribute.
const weir_attr *weir_finish_bindings(weir_lowering *lowering, weir_string entry);

// ---- The OpenCL front end (opencl/), and sizes that are chosen at launch (local_size.c)

/// Makes `opencl`, and gives each parameter of `function` a slot.
weir_status weir_begin_opencl(weir_lowering *lowering, const weir_pass *pass,
                              const weir_op *function);
void weir_prepare_opencl(weir_lowering *lowering);
weir_status weir_finish_opencl(weir_lowering *lowering);
/// The parts of an OpenCL pointer of which only the i64 address is known.
weir_values weir_parts_of_address(weir_builder *b, weir_arena *arena, weir_value *address);
/// They go ahead of the patterns that both front ends use.
extern const weir_patterns weir_opencl_patterns;

weir_status weir_choose_local_size(weir_lowering *lowering, const weir_pass *pass,
                                   const weir_op *entry_point);
/// Settles between the option, and the size or the count (0 for none) that the entry point
/// requires.
weir_status weir_choose_subgroup_size(weir_lowering *lowering, const weir_pass *pass,
                                      const weir_op *entry_point, int64_t required_count);

// ---- Before and after the patterns

/// The instruction that would compute a constant symbol in a function; Nop if none would.
typedef struct weir_constant_expression {
  weir_spirv_opcode opcode;
  weir_attrs arguments;
} weir_constant_expression;

weir_constant_expression weir_constant_expression_of(const weir_op *symbol);
/// Replaces each spirv.mlir.referenceof.
weir_status weir_resolve_constants(const weir_lowering *lowering);
/// Replaces a DebugPrintf by one that has its format as an attribute.
weir_status weir_prepare_printf(weir_op *op);
/// Replaces an OpAbortKHR by the same, and a return.
weir_status weir_prepare_abort(weir_arena *arena, weir_op *op);
/// Names the first thing that cannot run on the CPU.
weir_status weir_screen_kernel(weir_lowering *lowering);
/// Reports at `op` if the type is, or points to, an image or the like.
weir_status weir_refuse_opaque_type(const weir_op *op, const weir_type *type);
/// Whether `pointer` is only read through, but for the stores and copies to all of it, which go in
/// `writes`.
bool weir_is_only_read(weir_arena *arena, weir_value *pointer, weir_op_vector *writes);
void weir_find_tables(weir_lowering *lowering);
/// Afterwards each copy that may take a loop ends a block that heads no loop.
void weir_keep_large_values_in_memory(weir_lowering *lowering);
/// Afterwards the kernel has no value of a cooperative matrix type.
weir_status weir_prepare_matrices(weir_lowering *lowering);
/// An op that is not verified. `type` is NULL for one with no result.
weir_op *weir_create_before(weir_op *before, const weir_op_def *def, weir_values operands,
                            const weir_type *type);
weir_value *weir_create_variable(weir_op *before, const weir_type *content);
/// Whether `last` follows soon in the same block, with memory as it was.
bool weir_nothing_is_written_between(const weir_op *first, const weir_op *last);
/// Makes what follows `op` a new block, and sees to it that the op's own block heads no loop.
void weir_end_block_at(weir_op *op);
/// Builds an empty loop at `b`, leaves `b` in its body, and returns the index.
weir_value *weir_enter_loop(weir_builder *b, weir_value *count);
/// Takes note of an execution mode, if it is about floats.
void weir_read_float_control(weir_lowering *lowering, const weir_op *mode);
weir_status weir_apply_float_controls(weir_lowering *lowering);

/// Afterwards the only op that computes with bfloat16 or an 8-bit float is FConvert, to or from
/// f32.
weir_status weir_widen_narrow_floats(const weir_lowering *lowering);
/// Those, or a vector of them.
bool weir_is_narrow_float(const weir_type *type);
/// Replaces long vectors throughout a specialized module, which may then no longer verify.
weir_status weir_use_plain_vectors(weir_arena *arena, weir_op *module);
/// Gives the heap a binding, and the types that describe it their offsets and strides.
weir_status weir_bind_resource_heap(weir_arena *arena, weir_op *module);
/// Gives the module's untyped variables the type of their data.
void weir_type_variables(weir_op *module);
/// Afterwards only casts, copies of values and comparisons take untyped pointers.
weir_status weir_type_pointers(const weir_lowering *lowering);

// ---- Types (types.c)

typedef struct weir_type_facts {
  uint64_t parts; ///< Scalars, pointers and empty composites; it stops growing at 2^32.
  bool has_logical_pointer, has_table_pointer;
  bool has_coherent_member, has_cooperative_matrix;
} weir_type_facts;

weir_type_facts weir_facts_of(weir_lowering *lowering, const weir_type *type);
bool weir_is_spirv_array(const weir_type *type);
const weir_type *weir_without_arrays(const weir_type *type);
/// A struct that is decorated Block or BufferBlock.
bool weir_is_block(const weir_type *type);
/// Whether a global variable is a block that explicit layout lays over the others. With untyped
/// pointers, only those that say Aliased are.
bool weir_may_be_overlaid(const weir_op *variable);
bool weir_has_coherence(weir_attrs decorations);
/// Whether a pointer of this type is an address with no bounds.
bool weir_is_raw_pointer(const weir_type *type);
/// Whether it points to an array of descriptors.
bool weir_is_table_pointer(const weir_type *type);
/// A pointer type, less the strides and offsets that its memory takes no notice of.
const weir_type *weir_as_laid_out(weir_lowering *lowering, const weir_type *type);
/// The one type that stands for `type` inside a composite, where a pointer's parts are a struct.
const weir_type *weir_packed_type(const weir_match *m, const weir_type *type);
weir_value *weir_pack(weir_builder *b, const weir_type *packed_type, weir_values parts);
weir_values weir_unpack(weir_builder *b, const weir_match *m, const weir_type *type,
                        weir_value *packed);

extern const weir_type_converter weir_simt_type_converter;
extern const weir_patterns weir_variable_patterns, weir_pointer_patterns, weir_access_patterns,
    weir_pointer_value_patterns, weir_synchronization_patterns, weir_subgroup_patterns,
    weir_tile_patterns, weir_packed_dot_patterns, weir_narrow_float_patterns, weir_printf_patterns;

/// The group ops that reduce or scan, each with its weir_simt_combine.
#define WEIR_GROUP_ARITHMETIC(ROW)                                                                 \
  ROW(iadd, ADD), ROW(imul_khr, MUL), ROW(fadd, FADD), ROW(fmul_khr, FMUL), ROW(smin, SMIN),       \
      ROW(umin, UMIN), ROW(fmin, FMIN), ROW(smax, SMAX), ROW(umax, UMAX), ROW(fmax, FMAX),         \
      ROW(bitwise_and_khr, AND), ROW(bitwise_or_khr, OR), ROW(bitwise_xor_khr, XOR),               \
      ROW(logical_and_khr, AND), ROW(logical_or_khr, OR), ROW(logical_xor_khr, XOR)

// ---- Images and samplers (images/)

/// Whether it is an image, a sampler or a sampled image, and if so the slot that it needs.
bool weir_descriptor_kind(const weir_type *type, weir_slot_kind *kind);
bool weir_is_descriptor(const weir_type *type);
weir_type_rule_fn weir_convert_descriptor_type;
/// Adds what a variable of such a type says of its binding.
void weir_declare_image(weir_lowering *lowering, weir_simt_binding *binding, const weir_type *type);
/// Gives the bindings the states in the option `images`.
weir_status weir_fix_image_states(weir_lowering *lowering, const weir_pass *pass);
/// Afterwards the patterns may build branches and loops.
void weir_end_blocks_at_images(const weir_lowering *lowering);
/// Fails if the kernel uses one place as a buffer too, and so could forge a record.
weir_status weir_check_image_bindings(const weir_lowering *lowering);
extern const weir_patterns weir_image_patterns;

// ---- Synchronization (synchronization.c)

typedef struct weir_ordering {
  weir_simt_scope scope;
  int64_t semantics;
} weir_ordering;

/// From the scope in attribute `scope_field`, and the semantics that follow it.
weir_ordering weir_ordering_of(const weir_op *op, size_t scope_field);

// ---- Variables for a debugger (debugging/)

extern const weir_patterns weir_debug_mark_patterns;
void weir_finish_debugging(const weir_lowering *lowering);

// ---- Built-ins (builtins.c)

/// The value of a built-in as `type`, or NULL, with nothing built, if compute kernels lack it.
weir_value *weir_build_built_in(weir_builder *b, const weir_lowering *lowering, int64_t built_in,
                                const weir_type *type);
static inline int32_t weir_subgroup_size_at(const weir_builder *b) {
  return (int32_t)weir_simt_subgroup_size(weir_block_parent(b->block));
}
/// The same, but only for those that OpenCL alone has, or defines otherwise.
weir_value *weir_build_work_item(weir_builder *b, const weir_lowering *lowering, int64_t built_in,
                                 const weir_type *type);
weir_value *weir_build_lane(weir_builder *b);
/// The bits of the lanes whose number compares to this lane's as `relation` says, in an i32 or,
/// for subgroups of 64, an i64.
weir_value *weir_build_lane_mask(weir_builder *b, weir_llvm_predicate relation);
/// As an integer, or as the words of a vector.
weir_value *weir_build_ballot_value(weir_builder *b, const weir_type *type, weir_value *bits);

#endif
