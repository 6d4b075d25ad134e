// Walks an instruction's operands. The grammar's slots wait on a stack, and an operand that brings
// others, as an enumerant does its parameters, pushes theirs.
#include "listing.h"

/// Where the instruction that an OpExtInst or an OpSpecConstantOp stands for is named.
enum { EXTENDED_NUMBER_WORD = 4, INNER_OPCODE_WORD = 3 };

listing weir_listing_create(weir_arena *arena) {
  return (listing){.ctx = weir_arena_context(arena),
                   .arena = arena,
                   .first_version = WEIR_SPIRV_VERSION(1, 0),
                   .last_version = WEIR_SPIRV_VERSION(1, 6)};
}

// ---- Earlier instructions

static uint32_t definition_of(const listing *l, uint32_t id) {
  return id < l->definitions.count ? l->definitions.at[id] : 0;
}

uint32_t weir_defining_word(const listing *l, uint32_t id, size_t index) {
  uint32_t start = definition_of(l, id);
  return start && index < l->words.at[start] >> WORD_COUNT_SHIFT ? l->words.at[start + index] : 0;
}

weir_string weir_listing_string(const listing *l, uint32_t position, uint32_t end) {
  const char *text = (const char *)(l->words.at + position);
  return (weir_string){text, strnlen(text, (end - position) * sizeof(uint32_t))};
}

const weir_type *weir_listing_number_type(const listing *l, uint32_t id) {
  uint32_t width = weir_defining_word(l, id, 2), variety = weir_defining_word(l, id, 3);
  if (weir_defining_opcode(l, id) == OP(TYPE_INT) && width >= 2 && width <= 64)
    return weir_integer_type_with_sign(l->ctx, width, variety ? WEIR_SIGNED : WEIR_SIGNLESS);
  if (weir_defining_opcode(l, id) != OP(TYPE_FLOAT)) return NULL;
  bool is_ieee = weir_defining_word(l, id, 0) >> WORD_COUNT_SHIFT == 3;
  float_encoding type = {.width = width, .is_ieee = is_ieee, .encoding = variety};
  return weir_spirv_decode_float(&type) ? weir_float_type(l->ctx, type.format) : NULL;
}

/// The name of the set that the current OpExtInst is from.
static weir_string set_name(const listing *l) {
  uint32_t id = l->words.at[l->start + EXTENDED_NUMBER_WORD - 1], start = definition_of(l, id);
  if (weir_defining_opcode(l, id) != OP(EXT_INST_IMPORT)) return weir_str("");
  return weir_listing_string(l, start + 2, start + (l->words.at[start] >> WORD_COUNT_SHIFT));
}

// ---- The walk

static void expect_slots(listing *l, weir_spirv_slots slots) {
  while (slots.count) weir_push(l->arena, &l->expected, slots.at[--slots.count]);
}

static void expect_one(listing *l, weir_spirv_encoding encoding) {
  weir_push(l->arena, &l->expected,
            (weir_spirv_slot){
                .encoding = encoding, .arity = WEIR_ONE, .enumeration = WEIR_SPIRV_NO_ENUMERATION});
}

static void narrow_versions(listing *l, uint16_t availability) {
  weir_spirv_availability needs = weir_spirv_availability_at(availability);
  if (!needs.extensions.count && needs.first_version != WEIR_SPIRV_NO_VERSION)
    l->first_version = WEIR_MAX(l->first_version, needs.first_version);
  l->last_version = WEIR_MIN(l->last_version, needs.last_version);
}

static void expect_operands_of(listing *l, const weir_spirv_instruction *grammar) {
  l->expected.count = 0;
  expect_slots(l, weir_spirv_instruction_slots(grammar));
  narrow_versions(l, grammar->availability);
}

void weir_listing_begin(listing *l, uint32_t start, const weir_spirv_instruction *grammar) {
  l->start = start;
  l->opcode = grammar->opcode;
  expect_operands_of(l, grammar);
}

void weir_listing_define(listing *l, uint32_t id, uint32_t start) {
  while (l->definitions.count <= id) weir_push(l->arena, &l->definitions, 0);
  l->definitions.at[id] = start;
}

static bool names_extended_instruction(const listing *l, uint32_t position) {
  return weir_spirv_is_extended(l->opcode) && position == l->start + EXTENDED_NUMBER_WORD;
}

static bool names_inner_opcode(const listing *l, uint32_t position) {
  return l->opcode == OP(SPEC_CONSTANT_OP) && position == l->start + INNER_OPCODE_WORD;
}

/// A number as wide as a type, or the first half of a pair.
static operand_form special_form(const listing *l, weir_spirv_slot slot) {
  uint32_t first = l->words.at[l->start + 1];
  if (l->opcode == OP(SWITCH))
    return (operand_form){NUMBER_OPERAND, slot,
                          weir_listing_number_type(l, weir_defining_word(l, first, 1)), NULL};
  if (slot.arity == WEIR_VARIADIC) return (operand_form){.kind = ID_OPERAND, .slot = slot};
  return (operand_form){NUMBER_OPERAND, slot, weir_listing_number_type(l, first), NULL};
}

/// An op keeps the ids that follow a mask in a list, and here they are the mask's parameters.
static bool repeats_parameters(const listing *l) {
  weir_spirv_slot slot = l->expected.at[l->expected.count - 1];
  return slot.encoding == WEIR_SPIRV_ENCODE_VALUE && slot.arity == WEIR_VARIADIC &&
         l->expected.count > 1;
}

operand_form weir_listing_expect(listing *l, uint32_t position) {
  if (!l->expected.count) return (operand_form){.kind = NO_OPERAND};
  if (repeats_parameters(l)) l->expected.count--;
  weir_spirv_slot slot = l->expected.at[l->expected.count - 1];
  switch (slot.encoding) {
  case WEIR_SPIRV_ENCODE_VALUE:
  case WEIR_SPIRV_ENCODE_ID_ATTR:
  case WEIR_SPIRV_ENCODE_ID_ENUM: return (operand_form){.kind = ID_OPERAND, .slot = slot};
  case WEIR_SPIRV_ENCODE_STRING: return (operand_form){.kind = STRING_OPERAND, .slot = slot};
  case WEIR_SPIRV_ENCODE_SPECIAL: return special_form(l, slot);
  default: break;
  }
  const weir_spirv_vocabulary *names = weir_spirv_slot_vocabulary(slot);
  if (names_extended_instruction(l, position)) names = weir_spirv_set_vocabulary(set_name(l));
  if (names_inner_opcode(l, position)) names = weir_spirv_opcode_vocabulary();
  const weir_type *type = slot.enumeration == WEIR_SPIRV_FLOAT_WORD
                              ? weir_float_type(l->ctx, WEIR_F32)
                              : weir_integer_type(l->ctx, 32);
  return (operand_form){names ? NAMED_OPERAND : NUMBER_OPERAND, slot, type, names};
}

static void expect_parameters(listing *l, const weir_attr_def *def, uint32_t value) {
  const weir_spirv_enumerant *enumerant = weir_spirv_enumerant_find(def, value);
  if (!enumerant) return;
  expect_slots(l, weir_spirv_enumerant_parameters(enumerant));
  narrow_versions(l, enumerant->availability);
}

void weir_listing_accept(listing *l, uint32_t position, operand_form form) {
  uint32_t word = l->words.at[position];
  if (form.slot.arity != WEIR_VARIADIC) l->expected.count--;
  else if (form.slot.encoding == WEIR_SPIRV_ENCODE_SPECIAL)
    expect_one(l, l->opcode == OP(GROUP_MEMBER_DECORATE) ? WEIR_SPIRV_ENCODE_WORD
                                                         : WEIR_SPIRV_ENCODE_VALUE);

  if (names_extended_instruction(l, position) || names_inner_opcode(l, position)) {
    weir_spirv_set set =
        l->opcode == OP(SPEC_CONSTANT_OP) ? WEIR_SPIRV_SET_CORE : weir_spirv_set_find(set_name(l));
    const weir_spirv_instruction *inner = weir_spirv_instruction_find(set, word);
    if (inner) expect_operands_of(l, inner);
  } else if (form.slot.encoding == WEIR_SPIRV_ENCODE_ENUM ||
             form.slot.encoding == WEIR_SPIRV_ENCODE_MEMORY_ACCESS) {
    const weir_attr_def *def = weir_spirv_slot_enum(form.slot);
    if (!def->bit_separator) expect_parameters(l, def, word);
    // The parameters of the lowest bit come first, so they are pushed last.
    for (uint32_t bit = UINT32_C(1) << 31; def->bit_separator && bit; bit >>= 1)
      if (word & bit) expect_parameters(l, def, bit);
  }
}
