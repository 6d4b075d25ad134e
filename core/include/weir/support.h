// The vocabulary of every other header: statuses, handles, slices and arenas.
//
// Public structs that callers fill in end in WEIR_RESERVED and take zero as every member's default,
// so that later releases can add members. Initialise them with designators or with {0}.
#ifndef WEIR_SUPPORT_H
#define WEIR_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
#define WEIR_BEGIN_DECLS extern "C" {
#define WEIR_END_DECLS }
#else
#define WEIR_BEGIN_DECLS
#define WEIR_END_DECLS
#endif

#define WEIR_API extern __attribute__((visibility("default")))
#define WEIR_MUST_USE __attribute__((warn_unused_result))
#define WEIR_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration.
#define WEIR_RESERVED(words) void *reserved_[words]
#define WEIR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __cplusplus
/// In C++ a temporary array does not decay to a pointer, but it does bind to a reference.
extern "C++" template <typename T, size_t N> constexpr const T *weir_decay_(const T (&array)[N]) {
  return array;
}
#define WEIR_DECAY_(...) weir_decay_(__VA_ARGS__)
#else
#define WEIR_DECAY_(...) (__VA_ARGS__)
#endif

/// The initialiser of an {at, count} slice over the given elements. Like any compound literal, they
/// live for ever at file scope. Elsewhere they live as long as the enclosing block in C, and in C++
/// only to the end of the statement.
#define WEIR_SLICE(element_type, ...)                                                              \
  {WEIR_DECAY_((element_type const[]){__VA_ARGS__}),                                               \
   sizeof((element_type const[]){__VA_ARGS__}) / sizeof(element_type)}

WEIR_BEGIN_DECLS

typedef enum weir_status {
  WEIR_OK,
  WEIR_FAILED,   ///< An error has been sent to the diagnostic handler.
  WEIR_NO_MATCH, ///< A pattern or hook declined and changed nothing.
} weir_status;

typedef struct weir_context weir_context;
typedef struct weir_module weir_module;
typedef struct weir_op weir_op;
typedef struct weir_region weir_region;
typedef struct weir_block weir_block;
typedef struct weir_value weir_value;
typedef struct weir_use weir_use;
typedef struct weir_edge weir_edge;
typedef struct weir_type weir_type;
typedef struct weir_attr weir_attr;
typedef struct weir_arena weir_arena;
typedef struct weir_builder weir_builder;
typedef struct weir_parser weir_parser;
typedef struct weir_printer weir_printer;
typedef struct weir_op_def weir_op_def;
typedef struct weir_type_def weir_type_def;
typedef struct weir_attr_def weir_attr_def;
typedef struct weir_dialect_def weir_dialect_def;
typedef struct weir_interface weir_interface;
typedef struct weir_patterns weir_patterns;

// Slices never own their elements.
// clang-format off
typedef struct weir_string { const char *at; size_t count; } weir_string;
typedef struct weir_ints { const int64_t *at; size_t count; } weir_ints;
typedef struct weir_types { const weir_type *const *at; size_t count; } weir_types;
typedef struct weir_attrs { const weir_attr *const *at; size_t count; } weir_attrs;
typedef struct weir_values { weir_value *const *at; size_t count; } weir_values;
typedef struct weir_blocks { weir_block *const *at; size_t count; } weir_blocks;
// clang-format on

#define WEIR_INTS(...) ((weir_ints)WEIR_SLICE(int64_t, __VA_ARGS__))
#define WEIR_TYPES(...) ((weir_types)WEIR_SLICE(const weir_type *, __VA_ARGS__))
#define WEIR_ATTRS(...) ((weir_attrs)WEIR_SLICE(const weir_attr *, __VA_ARGS__))
#define WEIR_VALUES(...) ((weir_values)WEIR_SLICE(weir_value *, __VA_ARGS__))
#define WEIR_NO_TYPES ((weir_types){NULL, 0})
#define WEIR_NO_VALUES ((weir_values){NULL, 0})

static inline weir_string weir_str(const char *text) {
  weir_string string = {text, strlen(text)};
  return string;
}

static inline bool weir_string_equal(weir_string a, weir_string b) {
  return a.count == b.count && (a.count == 0 || memcmp(a.at, b.at, a.count) == 0);
}

/// The low `width` bits of `value`, sign- or zero-extended.
static inline int64_t weir_sign_extend(uint64_t value, unsigned width) {
  return width == 0 || width >= 64 ? (int64_t)value
                                   : (int64_t)(value << (64 - width)) >> (64 - width);
}
static inline uint64_t weir_zero_extend(uint64_t value, unsigned width) {
  return width >= 64 ? value : value & ((UINT64_C(1) << width) - 1);
}

/// Where output goes. `write` returns false if it could not take all the bytes.
typedef struct weir_sink {
  bool (*write)(void *data, weir_string bytes);
  void *data;
} weir_sink;

/// Memory that is freed all at once. See weir_protect() for what happens when it runs out.
WEIR_API weir_arena *weir_arena_create(weir_context *ctx);
/// Accepts NULL. Arenas that are still alive go with their context.
WEIR_API void weir_arena_destroy(weir_arena *arena);
/// `count` zeroed elements, aligned to 8 bytes.
WEIR_API void *weir_arena_alloc(weir_arena *arena, size_t count, size_t element_size);
/// A NUL-terminated string that lives as long as `arena`.
WEIR_API WEIR_PRINTF(2) const char *weir_arena_format(weir_arena *arena, const char *format, ...);

#define WEIR_NEW(arena, type, count) ((type *)weir_arena_alloc(arena, count, sizeof(type)))

WEIR_END_DECLS
#endif
