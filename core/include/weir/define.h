// The macros of a dialect's .def file.
//
// A .def file is compiled twice: into the dialect, and into a small program that prints the
// dialect's header of builders and accessors (weir_generate_ops() in CMake). That program is built
// before the dialect's code exists, so whatever the .def file does not itself define, and Weir's
// core does not either, goes inside WEIR_HOOK().
#ifndef WEIR_DEFINE_H
#define WEIR_DEFINE_H

#include <weir/builtin.h>

// Fields read best as {"name", &constraint}, with the rest left zero.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define WEIR_FIELDS(...) WEIR_SLICE(weir_field, __VA_ARGS__)
#define WEIR_PARAMS(...) WEIR_SLICE(weir_param, __VA_ARGS__)
#define WEIR_CASES(...) WEIR_SLICE(weir_enum_case, __VA_ARGS__)
#define WEIR_NAMES(...) WEIR_SLICE(const char *, __VA_ARGS__)
#define WEIR_INTERFACES(...) WEIR_SLICE(weir_implementation, __VA_ARGS__)
#define WEIR_ATTACHMENTS(...) WEIR_SLICE(weir_attachment, __VA_ARGS__)
#define WEIR_TYPE_DEFS(...) WEIR_SLICE(const weir_type_def *, __VA_ARGS__)
#define WEIR_ATTR_DEFS(...) WEIR_SLICE(const weir_attr_def *, __VA_ARGS__)

#ifdef WEIR_GENERATING_HEADER
// The generator only asks whether a hook is set.
#define WEIR_HOOK(name) ((void *)1)
// It learns the C names of the ops from the list's own spelling, kept past the last element.
#define WEIR_OPS_SPELLED(...)                                                                      \
  {(const weir_op_def *const[]){__VA_ARGS__, (const weir_op_def *)#__VA_ARGS__},                   \
   WEIR_COUNT_OF(((const weir_op_def *const[]){__VA_ARGS__}))}
#define WEIR_OPS(...) WEIR_OPS_SPELLED(__VA_ARGS__)
#else
#define WEIR_HOOK(name) name
#endif

#endif
