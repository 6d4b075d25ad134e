// Names values and blocks as MLIR does, since tests match on them.
//
// In the custom form a region's values are numbered before those of the regions inside it, which
// all go on from there, so siblings reuse names. In the generic form every name is unique, and
// regions are numbered last first.
#include "printer.h"

/// A table holds 0 for no name, and otherwise a number above these two bits.
enum { NUMBERED = 1, ARGUMENT = 2, SUGGESTED = 3, KIND_BITS = 2 };
enum { MAX_SUGGESTION = 128 };

typedef struct weir_suggested_name {
  weir_string text;
  bool is_taken;
} suggested_name;

static uint32_t lookup(const weir_number_table *table, uint32_t id) {
  return table->dense ? table->dense[id] : (uint32_t)(uintptr_t)weir_map_get(&table->sparse, id);
}

static void store(weir_printer *p, weir_number_table *table, uint32_t id, uint32_t entry) {
  if (table->dense) table->dense[id] = entry;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  else weir_map_put(p->arena, &table->sparse, id, (void *)(uintptr_t)entry);
}

static void name_value(weir_printer *p, const weir_value *value, uint32_t kind, uint32_t number) {
  store(p, &p->names.values, weir_value_id(value), number << KIND_BITS | kind);
}

// ---- Names that ops suggest

/// Makes a suggestion a valid name that no numbered value has.
static void sanitise(weir_text_buffer *name, const char *suggestion) {
  bool like_argument = strncmp(suggestion, "arg", 3) == 0 && weir_is_digit(suggestion[3]);
  bool starts_with_letter = weir_is_word_character(*suggestion) && !weir_is_digit(*suggestion);
  if ((!starts_with_letter && *suggestion != ' ') || like_argument)
    weir_append(name, weir_str("_"));
  for (const char *at = suggestion; *at; at++) {
    if (weir_is_word_character(*at) || *at == '-') weir_append(name, (weir_string){at, 1});
    else if (*at == ' ') weir_append(name, weir_str("_"));
    else weir_append_format(name, "%02X", (unsigned char)*at);
  }
}

static suggested_name *find_suggested(weir_printer *p, weir_string text) {
  suggested_name *name = weir_string_map_get(&p->names.suggested_by_text, text);
  if (name) return name;
  name = WEIR_NEW(p->arena, suggested_name, 1);
  name->text = (weir_string){weir_arena_copy(p->arena, text.at, text.count, 1), text.count};
  *weir_string_map_slot(p->arena, &p->names.suggested_by_text, name->text) = name;
  return name;
}

/// The name is put together at the end of the output, and then taken off again.
static suggested_name *free_name_like(weir_printer *p, const char *suggestion) {
  size_t start = p->out.count;
  sanitise(&p->out, suggestion);
  size_t stem_end = p->out.count;
  suggested_name *name;
  while ((name = find_suggested(p, weir_drop(WEIR_AS(weir_string, p->out), start)))->is_taken) {
    p->out.count = stem_end;
    weir_write_char(p, '_');
    weir_print_unsigned(p, p->names.next.conflict++);
  }
  p->out.count = start;
  return name;
}

static bool name_as_suggested(weir_printer *p, const weir_op *op, const weir_value *result) {
  const weir_op_def *def = weir_op_def_of(op);
  if (!def->name_result || p->options.generic) return false;
  char suggestion[MAX_SUGGESTION] = "";
  def->name_result(op, suggestion, sizeof suggestion - 1);
  if (!*suggestion) return false;
  suggested_name *name = free_name_like(p, suggestion);
  name->is_taken = true;
  name_value(p, result, SUGGESTED, (uint32_t)p->names.suggested.count);
  weir_push(p->arena, &p->names.suggested, name);
  return true;
}

// ---- Numbering

/// The results of one op share the name of the first.
static void name_results(weir_printer *p, const weir_op *op) {
  weir_values results = weir_op_results(op);
  if (results.count && !name_as_suggested(p, op, results.at[0]))
    name_value(p, results.at[0], NUMBERED, p->names.next.value++);
}

void weir_name_entry_argument(weir_printer *p, const weir_value *arg) {
  name_value(p, arg, ARGUMENT, p->names.next.argument + (uint32_t)weir_value_index(arg));
}

static void name_region(weir_printer *p, const weir_region *region) {
  uint32_t number = 0;
  weir_for_each_block (block, region) {
    weir_values args = weir_block_args(block);
    for (size_t i = 0; i < args.count; i++) {
      if (number == 0) name_value(p, args.at[i], ARGUMENT, p->names.next.argument++);
      else name_value(p, args.at[i], NUMBERED, p->names.next.value++);
    }
    store(p, &p->names.blocks, weir_block_id(block), ++number);
    weir_for_each_op (op, block) name_results(p, op);
  }
}

static void name_all_within(weir_printer *p, const weir_op *op) {
  for (size_t i = weir_op_region_count(op); i-- > 0;) {
    const weir_region *region = weir_op_region(op, i);
    name_region(p, region);
    for (weir_block *block = weir_region_last_block(region); block;
         block = weir_block_previous(block))
      for (weir_op *inner = weir_block_last_op(block); inner; inner = weir_op_previous(inner))
        name_all_within(p, inner);
  }
}

static void name_surroundings(weir_printer *p, const weir_op *op) {
  const weir_op *parent = weir_op_parent(op);
  if (!parent) return;
  if (!weir_op_has_trait(parent, WEIR_ISOLATED)) name_surroundings(p, parent);
  name_region(p, weir_block_region(weir_op_block(op)));
}

void weir_names_start(weir_printer *p, const weir_op *root) {
  if (!weir_op_parent(root)) {
    weir_id_limits limits = weir_module_id_limits(weir_op_module(root));
    p->names.values.dense = WEIR_NEW(p->arena, uint32_t, limits.values + 1);
    p->names.blocks.dense = WEIR_NEW(p->arena, uint32_t, limits.blocks + 1);
  }
  bool stands_alone = weir_op_has_trait(root, WEIR_ISOLATED) && !weir_op_all_operands(root).count &&
                      !weir_op_results(root).count;
  if (!stands_alone) name_surroundings(p, root);
  if (p->options.generic && !p->options.skip_regions) name_all_within(p, root);
}

weir_name_scope weir_names_enter(weir_printer *p, const weir_region *region) {
  weir_name_scope scope = {p->names.next, p->names.suggested.count};
  if (!p->options.generic) name_region(p, region);
  return scope;
}

void weir_names_leave(weir_printer *p, weir_name_scope scope) {
  p->names.next = scope.next;
  while (p->names.suggested.count > scope.suggested_count)
    weir_pop(&p->names.suggested)->is_taken = false;
}

// ---- Printing

static void print_name(weir_printer *p, const weir_value *value) {
  uint32_t entry = value ? lookup(&p->names.values, weir_value_id(value)) : 0;
  uint32_t number = entry >> KIND_BITS, kind = entry & ((1 << KIND_BITS) - 1);
  if (!entry || (kind == SUGGESTED && number >= p->names.suggested.count)) {
    weir_print_text(p, "<<UNKNOWN SSA VALUE>>");
    return;
  }
  weir_write_char(p, '%');
  if (kind == ARGUMENT) weir_print_text(p, "arg");
  if (kind == SUGGESTED) weir_write(p, p->names.suggested.at[number]->text);
  else weir_print_unsigned(p, number);
}

void weir_print_value(weir_printer *p, const weir_value *value) {
  const weir_op *op = value ? weir_value_op(value) : NULL;
  if (!op || weir_op_results(op).count == 1) {
    print_name(p, value);
    return;
  }
  print_name(p, weir_op_result(op, 0));
  weir_write_char(p, '#');
  weir_print_unsigned(p, weir_value_index(value));
}

void weir_print_result_names(weir_printer *p, const weir_op *op) {
  weir_values results = weir_op_results(op);
  if (results.count == 0) return;
  print_name(p, results.at[0]);
  if (results.count > 1) {
    weir_write_char(p, ':');
    weir_print_unsigned(p, results.count);
  }
  weir_print_text(p, " = ");
}

uint32_t weir_block_number(const weir_printer *p, const weir_block *block) {
  return block ? lookup(&p->names.blocks, weir_block_id(block)) - 1 : UINT32_MAX;
}

void weir_print_block_name(weir_printer *p, const weir_block *block) {
  uint32_t number = weir_block_number(p, block);
  weir_print_text(p, number == UINT32_MAX ? "^INVALIDBLOCK" : "^bb");
  if (number != UINT32_MAX) weir_print_unsigned(p, number);
}
