// NonSemantic.DebugPrintf, and the message of OpAbortKHR. An invocation takes room in the log with
// an atomic, and stores its values there. The host formats them afterwards.
//
// The kernel's format never reaches printf(). It is parsed here, and written anew with one checked
// conversion for each scalar. What is not such a conversion, or has no argument, is plain text.
#include "pointer.h"
#include <weir/internal/message_log.h>

/// Takes the place of the first operand, whose type has no conversion.
#define FORMAT_ATTR "weir.format"
#define ABORT_ATTR "weir.abort"

typedef struct message {
  weir_arena *arena;
  weir_text_buffer formats;
  weir_value_vector values; ///< Each is an i64 or an f64.
} message;

/// %[flags][width][.precision][vN][l]letter
typedef struct conversion {
  weir_string modifiers; ///< From the % to the end of the precision.
  char letter;           ///< 0 if the text is no conversion.
  size_t length;
} conversion;

static const char *skip(const char *text, const char *letters, size_t most) {
  return text + WEIR_MIN(strspn(text, letters), most);
}

/// Two digits bound the length of the text.
static conversion read_conversion(const char *start) {
  if (*start != '%') return (conversion){0};
  const char *at = skip(skip(start + 1, "-+ #0", 5), "0123456789", 2);
  if (*at == '.') at = skip(at + 1, "0123456789", 2);
  conversion found = {{start, (size_t)(at - start)}, 0, 0};
  if (*at == 'v') at = skip(at + 1, "0123456789", 2);
  at = skip(at, "l", 2);
  if (!*at || !strchr("diuoxXp" WEIR_REAL_CONVERSIONS, *at)) return found;
  bool is_long_hex = at[0] == 'u' && at[1] == 'l'; // As Vulkan's validation layer has it.
  found.letter = is_long_hex ? 'x' : *at;
  found.length = (size_t)(at - start) + 1 + is_long_hex;
  return found;
}

/// An integer conversion shows the bits of a float. A float conversion shows an integer's value.
static void add_scalar(weir_builder *b, message *out, conversion how, weir_value *value,
                       bool is_signed) {
  const weir_type *f64 = weir_float_type(b->context, WEIR_F64);
  bool is_real = strchr(WEIR_REAL_CONVERSIONS, how.letter);
  if (!is_real) {
    is_signed = strchr("di", how.letter) && !weir_is_bool(weir_value_type(value));
    value = weir_llvm_resize(b, weir_int_type(b, 64), weir_llvm_bits_of(b, value), is_signed);
  } else if (weir_is_float(weir_value_type(value))) value = weir_llvm_resize_float(b, f64, value);
  else value = is_signed ? weir_llvm_sitofp(b, f64, value) : weir_llvm_uitofp(b, f64, value);
  weir_push(out->arena, &out->values, value);
  weir_append_format(&out->formats, "%s%.*s%s%c", how.letter == 'p' ? "0x" : "",
                     (int)how.modifiers.count, how.modifiers.at, is_real ? "" : "ll",
                     how.letter == 'p' ? 'x' : how.letter);
  weir_append(&out->formats, (weir_string){"", 1});
}

static void add_argument(weir_builder *b, const weir_match *m, message *out, conversion how,
                         size_t index) {
  const weir_type *type = weir_operand_type(m->op, index);
  if (weir_is_raw_pointer(type)) {
    weir_pointer pointer = weir_pointer_operand(m, index);
    add_scalar(b, out, how, weir_pointer_address(b, &pointer), false);
    return;
  }
  const weir_type *element = weir_element_type(type);
  bool is_signed = weir_is_integer(element) && weir_integer_signedness(element) == WEIR_SIGNED;
  weir_value *value = m->operands.at[index];
  for (size_t i = 0; i < weir_element_count(type); i++) {
    if (i) weir_append(&out->formats, weir_str(", "));
    add_scalar(b, out, how, weir_is_vector(type) ? weir_llvm_extract(b, value, i) : value,
               is_signed);
  }
}

static void read_format(weir_builder *b, const weir_match *m, message *out, const char *text) {
  size_t next = 0;
  while (*text) {
    conversion how = read_conversion(text);
    const weir_type *type = next < m->operands.count ? weir_operand_type(m->op, next) : NULL;
    next += how.letter != 0;
    if (how.letter && type && (weir_element_width(type) || weir_is_raw_pointer(type))) {
      add_argument(b, m, out, how, next - 1);
      text += how.length;
      continue;
    }
    unsigned char byte = (unsigned char)*text++;
    bool controls_terminal = (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f;
    if (byte == '%') weir_append(&out->formats, weir_str("%%"));
    else weir_append_format(&out->formats, controls_terminal ? "\\x%02X" : "%c", byte);
    text += byte == '%' && *text == '%';
  }
  weir_append(&out->formats, (weir_string){"", 1});
}

/// It counts as used, and so must be bound, only if an abort would go unnoticed without it.
static weir_pointer open_log(weir_builder *b, weir_lowering *lowering, bool aborts) {
  if (!lowering->log) {
    lowering->log = WEIR_NEW(lowering->arena, weir_simt_binding, 1);
    *lowering->log = (weir_simt_binding){.slot = {.kind = WEIR_SLOT_STORAGE,
                                                  .set = WEIR_LOG_SET,
                                                  .binding = WEIR_LOG_BINDING,
                                                  .written = true},
                                         .number = (int32_t)lowering->bindings.count,
                                         .is_restrict = true};
    weir_push(lowering->arena, &lowering->bindings, lowering->log);
  }
  const weir_type *type =
      weir_spirv_pointer_type(weir_int_type(b, 64), WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER);
  bool is_needed = lowering->log->slot.used || aborts;
  weir_pointer log = weir_pointer_to_binding(b, lowering, type, lowering->log);
  lowering->log->slot.used = is_needed;
  return log;
}

/// It is checked even in a kernel that is not.
static void put(weir_builder *b, weir_pointer record, size_t member, weir_value *value) {
  record.constant += member;
  weir_simt_store(b, value, record.base, weir_pointer_offset(b, &record), record.size);
}

static weir_status lower_printf(weir_builder *b, const weir_match *m) {
  weir_lowering *lowering = m->data;
  const weir_attr *format = weir_op_attr(m->op, FORMAT_ATTR);
  if (!format) return weir_no_match(b, "it is not DebugPrintf");
  message out = {.arena = weir_match_arena(m), .formats = {.arena = weir_match_arena(m)}};
  read_format(b, m, &out, weir_attr_string(format).at);
  weir_take_bytes(b, &lowering->table_bytes, out.formats.count, WEIR_MAX_TABLE_BYTES,
                  "constant tables");
  const weir_op *formats =
      b->status ? NULL
                : weir_define_table(b, lowering, (weir_string){out.formats.at, out.formats.count});
  if (!formats) return b->status;

  bool aborts = weir_op_attr(m->op, ABORT_ATTR);
  weir_pointer record = open_log(b, lowering, aborts);
  weir_value *size = weir_llvm_i64(b, (int64_t)(sizeof(weir_log_record) + 8 * out.values.count));
  record.varying = weir_simt_atomic(b, size, record.base, weir_llvm_i64(b, 0), record.size,
                                    WEIR_LLVM_ATOMIC_ADD);
  if (b->status) return b->status;
  weir_simt_atomic_set_relaxed(weir_value_op(record.varying), true);
  record.constant = sizeof(uint64_t);
  put(b, record, offsetof(weir_log_record, formats),
      weir_llvm_ptrtoint(b, weir_int_type(b, 64), weir_table_address(b, formats)));
  put(b, record, offsetof(weir_log_record, value_count),
      weir_llvm_i32(b, (int64_t)out.values.count));
  put(b, record, offsetof(weir_log_record, is_abort), weir_llvm_i32(b, aborts));
  put(b, record, offsetof(weir_log_record, local_index),
      weir_build_built_in(b, lowering, WEIR_SPIRV_BUILT_IN_LOCAL_INVOCATION_INDEX,
                          weir_int_type(b, 32)));
  for (int32_t i = 0; i < 3; i++)
    put(b, record, offsetof(weir_log_record, group_id) + i * sizeof(uint32_t),
        weir_simt_group_id(b, i));
  for (size_t i = 0; i < out.values.count; i++)
    put(b, record, offsetof(weir_log_record, values) + 8 * i, out.values.at[i]);
  return weir_erase(b, m->op);
}

const weir_patterns weir_printf_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_ext_inst_op, .rewrite = lower_printf});

// ---- Before the conversion

/// Replaces `op`, whose first operand is no value, by a print.
static weir_status print_instead(weir_op *op, weir_string format, weir_values arguments,
                                 bool aborts) {
  weir_context *ctx = weir_op_context(op);
  weir_op *print = weir_create_before(op, &weir_spirv_ext_inst_op, arguments, NULL);
  weir_op_set_attr(print, FORMAT_ATTR, weir_string_attr(ctx, format));
  if (aborts) {
    weir_op_set_attr(print, ABORT_ATTR, weir_unit_attr(ctx));
    weir_create_before(op, &weir_spirv_return_op, WEIR_NO_VALUES, NULL);
  }
  weir_op *first = weir_value_op(weir_op_operand(op, 0));
  if (weir_op_erase(op)) return WEIR_FAILED;
  return first && weir_op_is_dead(first) ? weir_op_erase(first) : WEIR_OK;
}

weir_status weir_prepare_printf(weir_op *op) {
  weir_values operands = weir_op_operands(op);
  const weir_op *string = operands.count ? weir_value_op(operands.at[0]) : NULL;
  const weir_attr *format =
      weir_op_is(string, &weir_spirv_operand_op) ? weir_op_attr(string, "value") : NULL;
  if (!weir_attr_is(format, &weir_spirv_string_attr_def))
    return weir_op_error(op, "is DebugPrintf, so its first operand must be an OpString");
  return print_instead(op, weir_attr_params(format)->text,
                       (weir_values){operands.at + 1, operands.count - 1}, false);
}

/// glslang's message is a struct of a format, as bytes, and its arguments. Any other has no text.
weir_status weir_prepare_abort(weir_arena *arena, weir_op *op) {
  const weir_op *whole = weir_value_op(weir_op_operand(op, 1));
  weir_values parts = weir_op_is(whole, &weir_spirv_composite_construct_op)
                          ? weir_op_operands(whole)
                          : WEIR_NO_VALUES;
  const weir_attr *format = parts.count ? weir_plain_constant(parts.at[0]) : NULL;
  weir_attrs bytes =
      weir_attr_is(format, &weir_array_attr_def) ? weir_attr_elements(format) : (weir_attrs){0};
  if (!bytes.count) return print_instead(op, weir_str(""), WEIR_NO_VALUES, true);
  char *text = WEIR_NEW(arena, char, bytes.count + 1);
  for (size_t i = 0; i < bytes.count; i++)
    if (weir_attr_is(bytes.at[i], &weir_integer_attr_def))
      text[i] = (char)weir_attr_int(bytes.at[i]);
  return print_instead(op, weir_str(text), (weir_values){parts.at + 1, parts.count - 1}, true);
}
