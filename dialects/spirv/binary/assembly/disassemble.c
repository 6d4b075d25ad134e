// Writes SPIR-V assembly: has the binary writer make the words, and prints them as spirv-dis does.
#include "listing.h"

enum { OPCODE_COLUMN = 15, FLUSH_BYTES = 1 << 16 };

typedef struct disassembler {
  listing code;
  const char **id_names;
  weir_text_buffer out;
  bool is_raw; ///< A word has been given as `!word`, after which an assembler takes no names.
} disassembler;

static void print(disassembler *d, const char *text) { weir_append(&d->out, weir_str(text)); }

static void print_raw_word(disassembler *d, uint32_t word) {
  weir_append_format(&d->out, "!%u", word);
  d->is_raw = true;
}

static void print_id(disassembler *d, uint32_t id) {
  if (id == 0 || id >= d->code.words.at[ID_BOUND_WORD]) {
    print_raw_word(d, id);
    return;
  }
  print(d, "%");
  print(d, d->id_names[id]);
}

static void print_string(disassembler *d, const char *text) {
  print(d, "\"");
  for (;;) {
    size_t plain = strcspn(text, "\"\\");
    weir_append(&d->out, (weir_string){text, plain});
    text += plain;
    if (!*text) break;
    weir_append_format(&d->out, "\\%c", *text++);
  }
  print(d, "\"");
}

/// False, with nothing printed, if the value or one of its bits has no name.
static bool print_name(disassembler *d, const weir_spirv_vocabulary *names, uint32_t value) {
  size_t start = d->out.count;
  uint32_t rest = value;
  do {
    uint32_t part = names->is_mask ? lowest_bit(rest) : rest;
    const char *name = weir_spirv_spelling(names, part);
    if (!name) {
      d->out.count = start;
      return false;
    }
    if (rest != value) print(d, "|");
    print(d, name);
    rest -= part;
  } while (rest);
  return true;
}

/// Returns how many words it takes. The writer passes on whatever operands the IR gives to an
/// instruction that has no op of its own, so they need not be what the grammar expects.
static uint32_t print_operand(disassembler *d, operand_form form, uint32_t position, uint32_t end) {
  uint32_t word = d->code.words.at[position];
  if (form.kind == ID_OPERAND) {
    print_id(d, word);
    return 1;
  }
  if (form.kind == STRING_OPERAND) {
    weir_string text = weir_listing_string(&d->code, position, end);
    uint32_t length = (uint32_t)(text.count / sizeof word) + 1;
    if (length <= end - position) {
      print_string(d, text.at);
      return length;
    }
  } else if (form.kind == NUMBER_OPERAND && !d->is_raw && form.type &&
             weir_literal_words(form.type) <= end - position) {
    weir_print_literal(&d->out, form.type, weir_literal_at(&d->code, position, form.type));
    return weir_literal_words(form.type);
  } else if (form.kind == NAMED_OPERAND && !d->is_raw && print_name(d, form.names, word)) return 1;
  print_raw_word(d, word);
  return 1;
}

/// Returns where the next one starts.
static uint32_t print_instruction(disassembler *d, uint32_t start) {
  static const char blanks[OPCODE_COLUMN + 1] = "               ";
  const uint32_t *words = d->code.words.at + start;
  const weir_spirv_instruction *grammar =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, words[0] & OPCODE_MASK);
  uint32_t id = weir_result_id(words, grammar), end = start + (words[0] >> WORD_COUNT_SHIFT);
  d->is_raw = false;
  print(d, blanks + WEIR_MIN(id ? strlen("% = ") + strlen(d->id_names[id]) : 0, OPCODE_COLUMN));
  if (id) {
    print_id(d, id);
    print(d, " = ");
  }
  print(d, "Op");
  print_name(d, weir_spirv_opcode_vocabulary(), grammar->opcode);
  bool has_type = grammar->flags & WEIR_SPIRV_HAS_RESULT_TYPE;
  if (has_type) {
    print(d, " ");
    print_id(d, words[1]);
  }
  weir_listing_begin(&d->code, start, grammar);
  for (uint32_t position = start + 1 + has_type + (id != 0); position < end;) {
    operand_form form = weir_listing_expect(&d->code, position);
    print(d, " ");
    uint32_t length = print_operand(d, form, position, end);
    if (form.kind != NO_OPERAND) weir_listing_accept(&d->code, position, form);
    position += length;
  }
  print(d, "\n");
  return end;
}

static bool print_module(disassembler *d, weir_sink sink) {
  const uint32_t *header = d->code.words.at;
  d->id_names = weir_choose_id_names(&d->code);
  weir_append_format(
      &d->out, "; SPIR-V\n; Version: 1.%u\n; Generator: Khronos; 0\n; Bound: %u\n; Schema: 0\n",
      header[VERSION_WORD] >> 8 & 0xff, header[ID_BOUND_WORD]);
  for (uint32_t position = HEADER_WORDS; position < d->code.words.count;) {
    position = print_instruction(d, position);
    if (d->out.count < FLUSH_BYTES && position < d->code.words.count) continue;
    if (!sink.write(sink.data, WEIR_AS(weir_string, d->out))) return false;
    d->out.count = 0;
  }
  return true;
}

static bool collect_words(void *data, weir_string bytes) {
  listing *l = data;
  size_t count = bytes.count / sizeof(uint32_t);
  weir_reserve(l->arena, &l->words, l->words.count + count);
  memcpy(l->words.at + l->words.count, bytes.at, bytes.count);
  l->words.count += count;
  return true;
}

static weir_status carry_out(void *data) {
  const write_request *asked = data;
  weir_context *ctx = weir_op_context(asked->op);
  weir_arena *arena = weir_arena_create(ctx);
  disassembler d = {.code = weir_listing_create(arena), .out.arena = arena};
  weir_status status = weir_spirv_write(asked->op, (weir_sink){collect_words, &d.code});
  if (status == WEIR_OK && !print_module(&d, asked->sink))
    status = weir_error(ctx, (weir_location){0}, "cannot write the output");
  weir_arena_destroy(arena);
  return status;
}

weir_status weir_spirv_write_assembly(const weir_op *op, weir_sink sink) {
  return weir_protect(weir_op_context(op), carry_out, &(write_request){op, sink});
}
