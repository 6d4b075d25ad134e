// Making composites, and reading and replacing their parts.
#include "formula.h"

/// The most members that one op may ask to have built or copied one by one.
enum { MAX_MEMBERS = 1 << 20 };

/// LLVM has one op for a path through aggregates, and another for a last step into a vector.
typedef struct path {
  weir_ints members;
  bool ends_in_vector;
  size_t component;
} path;

static path path_into(const weir_formula_args *in, const weir_type *type) {
  const weir_attr *indices = weir_op_attr(in->match->op, "indices");
  size_t count = weir_attr_elements(indices).count, depth = 0;
  int64_t *members = WEIR_NEW(weir_match_arena(in->match), int64_t, count);
  for (; depth < count && weir_llvm_is_aggregate(type); depth++) {
    members[depth] = weir_spirv_word_at(indices, depth);
    type = weir_llvm_member_type(type, (uint64_t)members[depth]);
  }
  return (path){
      {members, depth}, depth < count, depth < count ? weir_spirv_word_at(indices, depth) : 0};
}

static weir_value *member_at(weir_builder *b, weir_value *composite, weir_ints members) {
  return members.count ? weir_llvm_extractvalue(b, composite, members) : composite;
}

static weir_value *extract_part(weir_builder *b, const weir_formula_args *in) {
  path to = path_into(in, type_of(in->x));
  weir_value *member = member_at(b, in->x, to.members);
  return to.ends_in_vector ? weir_llvm_extract(b, member, to.component) : member;
}

static weir_value *insert_part(weir_builder *b, const weir_formula_args *in) {
  path to = path_into(in, in->type);
  weir_value *member = in->x;
  if (to.ends_in_vector) {
    weir_value *vector = member_at(b, in->y, to.members);
    member = weir_llvm_insert(b, vector, in->x, to.component);
  }
  return to.members.count ? weir_llvm_insertvalue(b, in->y, member, to.members) : member;
}

/// The constituents of a vector may be vectors themselves.
static weir_value *construct(weir_builder *b, const weir_formula_args *in) {
  weir_values parts = in->match->operands;
  if (!weir_is_vector(in->type)) return weir_llvm_compose(b, in->type, parts);
  weir_value *vector = weir_llvm_poison(b, in->type);
  for (size_t i = 0, filled = 0; i < parts.count; i++) {
    const weir_type *type = type_of(parts.at[i]);
    for (size_t j = 0; j < weir_element_count(type); j++) {
      weir_value *component =
          weir_is_vector(type) ? weir_llvm_extract(b, parts.at[i], j) : parts.at[i];
      vector = weir_llvm_insert(b, vector, component, filled++);
    }
  }
  return vector;
}

static weir_value *refuse_size(weir_builder *b) {
  return weir_builder_fail(b, "no more than %d members are lowered one by one", MAX_MEMBERS);
}

static weir_value *replicate(weir_builder *b, const weir_formula_args *in) {
  uint64_t count = weir_llvm_member_count(in->type);
  if (count > MAX_MEMBERS) return refuse_size(b);
  weir_value *composite = weir_llvm_poison(b, in->type);
  for (size_t i = 0; i < count; i++) composite = weir_llvm_insert(b, composite, in->x, i);
  return composite;
}

// ---- Shuffles

#define UNDEFINED_COMPONENT UINT32_MAX

static weir_value *shuffle_unequal(weir_builder *b, const weir_formula_args *in,
                                   const weir_attr *components) {
  const weir_type *i32 = weir_integer_type(b->context, 32);
  size_t first_count = weir_element_count(type_of(in->x));
  weir_value *result = weir_llvm_poison(b, in->type);
  for (size_t i = 0; i < weir_element_count(in->type); i++) {
    uint32_t picked = weir_spirv_word_at(components, i);
    if (picked == UNDEFINED_COMPONENT) continue;
    weir_value *position = weir_llvm_constant_int(b, i32, (int64_t)i);
    weir_value *component = picked < first_count
                                ? weir_llvm_extract(b, in->x, picked)
                                : weir_llvm_extract(b, in->y, picked - first_count);
    result = weir_llvm_insertelement(b, result, component, position);
  }
  return result;
}

static weir_value *shuffle(weir_builder *b, const weir_formula_args *in) {
  const weir_attr *components = weir_op_attr(in->match->op, "components");
  if (type_of(in->x) != type_of(in->y)) return shuffle_unequal(b, in, components);
  size_t count = weir_element_count(in->type);
  int64_t *mask = WEIR_NEW(weir_match_arena(in->match), int64_t, count);
  for (size_t i = 0; i < count; i++) mask[i] = (int32_t)weir_spirv_word_at(components, i);
  return weir_llvm_shufflevector(b, in->x, in->y, (weir_ints){mask, count});
}

// ---- Copies

static weir_status forward_operand(weir_builder *b, const weir_match *m) {
  weir_values parts = weir_converted_operand(m, 0);
  return weir_replace_with_many(b, m->op, &parts);
}

/// The same members in `type`, which differs only in whether its structs are packed.
static weir_value *repack(weir_builder *b, weir_value *value, const weir_type *type,
                          size_t *member_count) {
  if (type_of(value) == type) return value;
  weir_value *copy = weir_llvm_poison(b, type);
  for (size_t i = 0; i < weir_llvm_member_count(type) && b->status == WEIR_OK; i++) {
    if (++*member_count > MAX_MEMBERS) return refuse_size(b);
    weir_value *member = weir_llvm_extract(b, value, i);
    member = repack(b, member, weir_llvm_member_type(type, i), member_count);
    copy = weir_llvm_insert(b, copy, member, i);
  }
  return copy;
}

static weir_value *copy_logically(weir_builder *b, const weir_formula_args *in) {
  return repack(b, in->x, in->type, &(size_t){0});
}

// clang-format off
const weir_patterns weir_spirv_composites_to_llvm = WEIR_PATTERNS(
    FORMULA(composite_extract, extract_part),
    FORMULA(composite_insert, insert_part),
    FORMULA(composite_construct, construct),
    FORMULA(composite_construct_replicate_ext, replicate),
    FORMULA(vector_shuffle, shuffle),
    BECOMES(vector_extract_dynamic, extractelement),
    BECOMES(vector_insert_dynamic, insertelement),
    REWRITE(copy_object, forward_operand),
    FORMULA(copy_logical, copy_logically));
// clang-format on
