// Names ids as readers of spirv-dis's text expect: by their OpName, by the built-in that they are,
// or by what type or constant they declare, as in %_ptr_Function_v4float and %uint_1.
#include "listing.h"

/// The name of a type holds those of its parts, so without this, text could far outgrow the module.
enum { LONGEST_NAME = 1024 };

typedef struct namer {
  listing *code;
  const char **names;
  weir_string_map taken;    ///< To the next suffix to try for that name.
  uint32_t untyped_pointer; ///< Its opcode.
} namer;

static WEIR_PRINTF(3) void suggest(namer *n, uint32_t id, const char *format, ...) {
  if (n->names[id]) return;
  weir_arena *arena = n->code->arena;
  va_list arguments;
  va_start(arguments, format);
  char *name = (char *)weir_arena_vformat(arena, format, arguments);
  va_end(arguments);
  // Plain numbers are for the ids that get no name.
  if (strlen(name) > LONGEST_NAME || (*name && !name[strspn(name, "0123456789")])) return;
  for (char *c = name; *c; c++)
    if ((*c < '0' || *c > '9') && ((*c | 0x20) < 'a' || (*c | 0x20) > 'z')) *c = '_';

  const char *stem = *name ? name : "_", *chosen = stem;
  uint32_t *suffix = weir_string_map_get(&n->taken, weir_str(stem));
  while (suffix && weir_string_map_get(&n->taken, weir_str(chosen)))
    chosen = weir_arena_format(arena, "%s_%u", stem, (*suffix)++);
  *weir_string_map_slot(arena, &n->taken, weir_str(chosen)) = WEIR_NEW(arena, uint32_t, 1);
  n->names[id] = chosen;
}

static const char *name_of(const namer *n, uint32_t id) {
  bool is_named = id < n->code->words.at[ID_BOUND_WORD] && n->names[id];
  return is_named ? n->names[id] : weir_arena_format(n->code->arena, "%u", id);
}

/// The enumerant that the instruction's first operand after its result is.
static const char *first_enumerant(const namer *n, uint32_t id) {
  const weir_spirv_instruction *grammar =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, weir_defining_opcode(n->code, id));
  const char *name =
      weir_spirv_spelling(weir_spirv_slot_vocabulary(weir_spirv_instruction_slots(grammar).at[0]),
                          weir_defining_word(n->code, id, 2));
  return name ? name : "";
}

/// Those of graphics get GLSL's name, those of kernels and subgroups their own, and later ones
/// none.
static void name_built_in(namer *n, uint32_t id, uint32_t built_in) {
  const char *name = weir_enum_name(&weir_spirv_built_in_attr_def, built_in);
  if (!name || built_in > WEIR_SPIRV_BUILT_IN_SUBGROUP_LT_MASK) return;
  if (built_in >= WEIR_SPIRV_BUILT_IN_WORK_DIM && built_in != WEIR_SPIRV_BUILT_IN_VERTEX_INDEX &&
      built_in != WEIR_SPIRV_BUILT_IN_INSTANCE_INDEX) {
    suggest(n, id, "%s", name);
    return;
  }
  char *glsl = weir_arena_copy(n->code->arena, name, strlen(name) + 1, 1);
  char *group = strstr(glsl, "group"), *identity = strstr(glsl, "Id");
  if (group) *group = 'G';
  if (identity) identity[1] = 'D';
  suggest(n, id, "gl_%s", glsl);
}

static void name_number_type(namer *n, uint32_t id) {
  static const char *const floats[] = {[WEIR_F16] = "half",         [WEIR_F32] = "float",
                                       [WEIR_F64] = "double",       [WEIR_BF16] = "bfloat16",
                                       [WEIR_F8E4M3FN] = "fp8e4m3", [WEIR_F8E5M2] = "fp8e5m2"};
  static const char *const integers[65] = {
      [8] = "char", [16] = "short", [32] = "int", [64] = "long"};
  const weir_type *type = weir_listing_number_type(n->code, id);
  if (!type) return;
  if (weir_is_float(type)) {
    suggest(n, id, "%s", floats[weir_float_type_format(type)]);
    return;
  }
  unsigned width = weir_bit_width(type);
  bool is_signed = weir_integer_signedness(type) == WEIR_SIGNED;
  if (integers[width]) suggest(n, id, "%s%s", is_signed ? "" : "u", integers[width]);
  else suggest(n, id, "%c%u", is_signed ? 'i' : 'u', width);
}

static void name_constant(namer *n, uint32_t id) {
  uint32_t type_id = weir_defining_word(n->code, id, 1);
  const weir_type *type = weir_listing_number_type(n->code, type_id);
  if (!type) return;
  uint64_t bits =
      (uint64_t)weir_defining_word(n->code, id, 4) << 32 | weir_defining_word(n->code, id, 3);
  weir_text_buffer value = {.arena = n->code->arena};
  weir_print_literal(&value, type, bits);
  for (char *minus = value.at; (minus = strchr(minus, '-'));) *minus = 'n';
  suggest(n, id, "%s_%s", name_of(n, type_id), value.at);
}

static void name_definition(namer *n, uint32_t id) {
  uint32_t first = weir_defining_word(n->code, id, 2), second = weir_defining_word(n->code, id, 3);
  uint32_t opcode = weir_defining_opcode(n->code, id);
  switch (opcode) {
  case OP(TYPE_VOID): suggest(n, id, "void"); break;
  case OP(TYPE_BOOL): suggest(n, id, "bool"); break;
  case OP(TYPE_INT):
  case OP(TYPE_FLOAT): name_number_type(n, id); break;
  case OP(TYPE_VECTOR): suggest(n, id, "v%u%s", second, name_of(n, first)); break;
  case OP(TYPE_MATRIX): suggest(n, id, "mat%u%s", second, name_of(n, first)); break;
  case OP(TYPE_ARRAY): suggest(n, id, "_arr_%s_%s", name_of(n, first), name_of(n, second)); break;
  case OP(TYPE_RUNTIME_ARRAY): suggest(n, id, "_runtimearr_%s", name_of(n, first)); break;
  case OP(TYPE_STRUCT): suggest(n, id, "_struct_%u", id); break;
  case OP(TYPE_POINTER):
    suggest(n, id, "_ptr_%s_%s", first_enumerant(n, id), name_of(n, second));
    break;
  case OP(CONSTANT_TRUE): suggest(n, id, "true"); break;
  case OP(CONSTANT_FALSE): suggest(n, id, "false"); break;
  case OP(CONSTANT): name_constant(n, id); break;
  default:
    if (opcode == n->untyped_pointer) suggest(n, id, "_ptr_%s", first_enumerant(n, id));
  }
}

const char **weir_choose_id_names(listing *l) {
  uint32_t bound = l->words.at[ID_BOUND_WORD];
  namer n = {.code = l,
             .names = WEIR_NEW(l->arena, const char *, bound),
             .untyped_pointer = weir_spirv_recent_opcodes().untyped_pointer};
  for (uint32_t start = HEADER_WORDS, end; start < l->words.count; start = end) {
    const uint32_t *words = l->words.at + start;
    end = start + (words[0] >> WORD_COUNT_SHIFT);
    const weir_spirv_instruction *grammar =
        weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, words[0] & OPCODE_MASK);
    if (grammar->opcode == OP(NAME)) suggest(&n, words[1], "%s", (const char *)(words + 2));
    if (grammar->opcode == OP(DECORATE) && words[2] == WEIR_SPIRV_DECORATION_BUILT_IN)
      name_built_in(&n, words[1], words[3]);
    uint32_t id = weir_result_id(words, grammar);
    if (!id) continue;
    weir_listing_define(l, id, start);
    name_definition(&n, id);
  }
  for (uint32_t id = 0; id < bound; id++) n.names[id] = name_of(&n, id);
  return n.names;
}
