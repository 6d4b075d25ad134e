// Mutations for libFuzzer that move whole words, instructions, tokens and lines. Its own, which
// work on bytes, seldom leave a module that gets past the verifier.
#include "fuzz.h"

#include <ctype.h>
#include <stdlib.h>
#include <weir/dialect/spirv.h>
#include <weir/dialect/spirv_binary.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

enum { HEADER_WORDS = 5, ATTEMPTS = 64 };

typedef struct input {
  uint8_t *at;
  size_t size, capacity;
  unsigned seed;
} input;

typedef struct span {
  size_t start, size;
} span;

static size_t below(input *self, size_t limit) { return (size_t)rand_r(&self->seed) % limit; }

static void replace(input *self, span old, const void *bytes, size_t size) {
  if (self->size - old.size + size > self->capacity) return;
  void *copy = memcpy(malloc(size + 1), bytes, size);
  size_t end = old.start + old.size;
  memmove(self->at + old.start + size, self->at + end, self->size - end);
  memcpy(self->at + old.start, copy, size);
  self->size += size - old.size;
  free(copy);
}

/// Deletes `first`, or puts a copy of `second` ahead of it or in its place.
static void rearrange(input *self, span first, span second) {
  size_t choice = below(self, 3);
  if (choice == 0) second.size = 0;
  if (choice == 1) first.size = 0;
  replace(self, first, self->at + second.start, second.size);
}

static weir_enum_case random_case(input *self, const weir_attr_def *def) {
  return def->cases.at[below(self, def->cases.count)];
}

static uint32_t word_at(const input *self, size_t offset) {
  uint32_t word;
  memcpy(&word, self->at + offset, sizeof word);
  return word;
}

static span random_instruction(input *self) {
  size_t wanted = below(self, self->size);
  for (span each = {4 * (size_t)HEADER_WORDS, 0};; each.start += each.size) {
    size_t left = (self->size - each.start) / 4;
    size_t words = WEIR_MIN(WEIR_MAX(word_at(self, each.start) >> 16, 1), left);
    each.size = 4 * words;
    if (each.start + each.size > wanted || words == left) return each;
  }
}

static void mutate_binary(input *self) {
  static const uint32_t edges[] = {0, 1, 2, 3, 8, 16, 64, 1000, 1 << 20, INT32_MAX, 1U << 31, ~0U};
  span first = random_instruction(self), second = random_instruction(self);
  size_t choice = below(self, 7);
  if (choice == 0 || first.size == 4) return rearrange(self, first, second);
  size_t within = choice == 1 || choice == 6 ? 0 : 4 + 4 * below(self, first.size / 4 - 1);
  uint32_t word = word_at(self, first.start + within);
  if (choice == 2) word = edges[below(self, WEIR_COUNT_OF(edges))];
  else if (choice == 6)
    word = word >> 16 << 16 | (uint32_t)random_case(self, &weir_spirv_opcode_attr_def).value;
  else if (choice == 3 && within < second.size) word = word_at(self, second.start + within);
  else word += (uint32_t)below(self, 17) - 8;
  replace(self, (span){first.start + within, 4}, &word, 4);
}

static bool is_in_token(uint8_t byte) { return isalnum(byte) || (byte && strchr("%^@._-", byte)); }
static bool is_in_line(uint8_t byte) { return byte != '\n'; }

static span random_run(input *self, bool (*belongs)(uint8_t byte)) {
  size_t start = below(self, self->size), end = start;
  while (start && belongs(self->at[start - 1])) start--;
  while (end < self->size && belongs(self->at[end])) end++;
  return (span){start, end - start};
}

static span random_line(input *self) {
  span line = random_run(self, is_in_line);
  line.size += line.start + line.size < self->size;
  return line;
}

/// Neighbours in a dialect tend to share their syntax.
static const char *other_op(input *self, weir_op_defs ops, weir_string name) {
  for (size_t i = 0; i < ops.count; i++) {
    if (!weir_string_equal(weir_str(ops.at[i]->name), name)) continue;
    size_t distance = below(self, 2) ? below(self, ops.count) : ops.count - 8 + below(self, 17);
    return ops.at[(i + distance) % ops.count]->name;
  }
  return NULL;
}

static const char *other_case(input *self, weir_attr_defs attrs, weir_string name) {
  size_t first = below(self, attrs.count + 1);
  for (size_t i = 0; i < attrs.count; i++) {
    const weir_attr_def *def = attrs.at[(first + i) % attrs.count];
    int64_t value;
    if (weir_enum_find(def, name, &value)) return random_case(self, def).name;
  }
  return NULL;
}

static bool rename_token(input *self, span old) {
  weir_string name = {(const char *)self->at + old.start, old.size};
  for (size_t i = 0; i < weir_registered_dialects.count; i++) {
    const weir_dialect_def *dialect = weir_registered_dialects.at[i];
    const char *other = other_op(self, dialect->ops, name);
    if (!other) other = other_case(self, dialect->attrs, name);
    if (!other) continue;
    replace(self, old, other, strlen(other));
    return true;
  }
  return false;
}

/// Changing every mention of a type leaves most modules valid.
static void retype(input *self) {
  static const char *const families[][6] = {
      {"i32", "i8", "i16", "i64", "i1", "i7"},
      {"f32", "f16", "f64", "bf16", "f80", "i32"},
      {"<4x", "<2x", "<3x", "<8x", "<16x", "<1x"},
      {"StorageBuffer", "Workgroup", "Private", "Function", "Uniform", "PushConstant"}};
  const char *const *family = families[below(self, WEIR_COUNT_OF(families))];
  weir_string from = weir_str(family[below(self, 2) ? 0 : below(self, 6)]);
  weir_string to = weir_str(family[below(self, 6)]);
  for (size_t at = self->size; at-- > 0;)
    if (at + from.count <= self->size && memcmp(self->at + at, from.at, from.count) == 0)
      replace(self, (span){at, from.count}, to.at, to.count);
}

static void mutate_text(input *self) {
  static const char *const edges[] = {
      "0",    "1",     "-1",         "3",          "64",
      "1000", "65536", "2147483647", "4294967296", "9223372036854775807"};
  if (below(self, 12) == 0) return retype(self);
  for (int i = below(self, 3) ? ATTEMPTS : 0; i < ATTEMPTS; i++)
    if (rename_token(self, random_run(self, is_in_token))) return;
  if (below(self, 4) == 0) {
    span first = random_line(self);
    return rearrange(self, first, random_line(self));
  }
  for (int i = 0; i < ATTEMPTS; i++) {
    span old = random_run(self, is_in_token), other = random_run(self, is_in_token);
    if (!old.size || !other.size) continue;
    const char *edge = edges[below(self, WEIR_COUNT_OF(edges))];
    if (isdigit(self->at[old.start]) && i % 4 == 0) return replace(self, old, edge, strlen(edge));
    if (self->at[old.start] == self->at[other.start])
      return replace(self, old, self->at + other.start, other.size);
  }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  input self = {data, size, capacity, seed};
  if (size < 4 * ((size_t)HEADER_WORDS + 1) || size > capacity || below(&self, 4) == 0)
    return LLVMFuzzerMutate(data, size, capacity);
  if (weir_spirv_is_binary((weir_string){(const char *)data, size})) mutate_binary(&self);
  else mutate_text(&self);
  return self.size;
}
