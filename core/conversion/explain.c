// Says why a conversion failed, and writes its trace.
#include "conversion/driver.h"

/// Of a longer chain of rewrites, only this many at each end are shown.
enum { CHAIN_END = 8 };
enum { MAX_TRACE_INDENT = 40 };

typedef struct message {
  weir_location location;
  const char *text;
} message;

typedef struct weir_failure {
  weir_op_handle handle;
  WEIR_VECTOR(message) messages; ///< The error, then its notes.
} weir_failure;

WEIR_PRINTF(4)
static void say(weir_arena *arena, weir_failure *failure, weir_location location,
                const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = weir_arena_vformat(arena, format, arguments);
  va_end(arguments);
  weir_push(arena, &failure->messages, (message){location, text});
}

static void say_chain(weir_converter *converter, weir_failure *failure) {
  weir_arena *arena = converter->rewriter.arena;
  size_t count = converter->steps.count;
  for (size_t i = 0; i < count; i++) {
    if (i == CHAIN_END && count > 2 * (size_t)CHAIN_END) {
      i = count - CHAIN_END;
      say(arena, failure, converter->steps.at[i].location, "%zu more rewrites follow",
          i - CHAIN_END);
    }
    const weir_step *step = &converter->steps.at[i];
    say(arena, failure, step->location, "pattern '%s' rewrote '%s' into '%s'",
        weir_candidate_name(arena, step->candidate), step->op_name,
        i + 1 < count ? step[1].op_name : weir_op_name(failure->handle.op));
  }
}

void weir_record_failure(weir_converter *converter, weir_op *op, weir_legality legality,
                         const char *type_refusal) {
  weir_arena *arena = converter->rewriter.arena;
  weir_failure *failure = WEIR_NEW(arena, weir_failure, 1);
  failure->handle = weir_handle_of(op);
  weir_push(arena, &converter->failures, failure);

  const char *name = weir_op_name(op);
  weir_location location = weir_op_location(op);
  const char *verdict =
      legality == WEIR_ILLEGAL ? "was explicitly marked illegal" : "the target does not mark legal";
  const char *lack = type_refusal || converter->refusals.count ? "" : "; no pattern matches it";
  if (converter->steps.count)
    say(arena, failure, converter->steps.at[0].location,
        "failed to legalize operation '%s': it led to '%s', which %s%s",
        converter->steps.at[0].op_name, name, verdict, lack);
  else
    say(arena, failure, location, "failed to legalize operation '%s' that %s%s", name, verdict,
        lack);
  say_chain(converter, failure);
  if (type_refusal) say(arena, failure, location, "%s", type_refusal);
  for (size_t i = 0; i < converter->refusals.count; i++) {
    const weir_refusal *refusal = &converter->refusals.at[i];
    say(arena, failure, location, "pattern '%s' declined '%s': %s",
        weir_candidate_name(arena, refusal->candidate), name, refusal->reason);
  }
}

bool weir_report_failures(weir_converter *converter) {
  bool found = false;
  for (size_t i = 0; i < converter->failures.count; i++) {
    const weir_failure *failure = converter->failures.at[i];
    uint8_t *flags = weir_op_flags(&converter->rewriter, failure->handle.id);
    if ((*flags & WEIR_OP_GONE) || !(*flags & WEIR_OP_FAILED)) continue;
    *flags &= (uint8_t)~WEIR_OP_FAILED;
    found = true;
    for (size_t j = 0; j < failure->messages.count; j++)
      weir_report(converter->rewriter.context, j ? WEIR_NOTE : WEIR_ERROR,
                  failure->messages.at[j].location, "%s", failure->messages.at[j].text);
  }
  return found;
}

// ---- The trace

void weir_trace(weir_converter *converter, size_t indent, const char *format, ...) {
  weir_arena *arena = weir_rewriter_scratch(&converter->rewriter);
  va_list arguments;
  va_start(arguments, format);
  const char *text = weir_arena_vformat(arena, format, arguments);
  va_end(arguments);
  size_t depth = WEIR_MIN(2 * converter->steps.count + indent, (size_t)MAX_TRACE_INDENT);
  const char *line = weir_arena_format(arena, "%*s%s\n", (int)(2 * depth), "", text);
  weir_sink sink = converter->rewriter.observer.trace;
  sink.write(sink.data, weir_str(line));
}

static const char *place_text(weir_arena *arena, weir_position place) {
  int length = (int)place.file.count;
  if (!length) return "";
  if (place.is_binary)
    return weir_arena_format(arena, " at %.*s, byte %llu", length, place.file.at,
                             (unsigned long long)place.byte_offset);
  return weir_arena_format(arena, " at %.*s:%u:%u", length, place.file.at, place.line,
                           place.column);
}

void weir_trace_visit(weir_converter *converter, const weir_op *op, weir_legality legality) {
  static const char *const names[] = {[WEIR_UNDECIDED] = "undecided",
                                      [WEIR_LEGAL] = "legal",
                                      [WEIR_ILLEGAL] = "illegal",
                                      [WEIR_RECURSIVELY_LEGAL] = "recursively legal"};
  weir_position place = weir_location_position(converter->rewriter.context, weir_op_location(op));
  weir_arena *arena = weir_rewriter_scratch(&converter->rewriter);
  weir_trace(converter, 0, "'%s'%s: %s", weir_op_name(op),
             converter->steps.count ? "" : place_text(arena, place), names[legality]);
}
