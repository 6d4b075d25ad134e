// What a debugger is told of a program's source: scopes, variables and types. An entry has DWARF's
// shape, and in the IR it is a dictionary. Scopes travel in locations.
#ifndef WEIR_INTERNAL_DEBUG_INFO_H
#define WEIR_INTERNAL_DEBUG_INFO_H

#include <weir/ir.h>

typedef enum weir_debug_tag {
  WEIR_TAG_NONE,
  WEIR_TAG_FUNCTION, ///< name, file, line, and a number that tells like scopes apart.
  WEIR_TAG_BLOCK,    ///< scope, file, line, number.
  /// name, scope (none for a global), file, line, type. It lies `offset` bytes after the address
  /// that is word `number` of the invocation's frame.
  WEIR_TAG_VARIABLE,
  WEIR_TAG_PARAMETER, ///< The same.
  // Types, which have a size in bytes.
  WEIR_TAG_BOOL,
  WEIR_TAG_SIGNED,
  WEIR_TAG_UNSIGNED,
  WEIR_TAG_FLOAT,
  WEIR_TAG_POINTER, ///< To `type`, if that is known.
  WEIR_TAG_ARRAY,   ///< Of `number` of `type`; 0 if only a run can tell.
  WEIR_TAG_STRUCT,  ///< `members` is an array.
  WEIR_TAG_MEMBER,  ///< name, type, offset.
} weir_debug_tag;

typedef struct weir_debug_entry {
  weir_debug_tag tag;
  weir_string name, file;
  int64_t line, number, size, offset;
  const weir_attr *scope, *type, *members;
} weir_debug_entry;

WEIR_API const weir_attr *weir_debug_attr(weir_context *ctx, weir_debug_entry entry);
/// The tag is WEIR_TAG_NONE for NULL, and for any attribute that is no entry.
WEIR_API weir_debug_entry weir_debug_entry_of(const weir_attr *attr);
/// The function that `scope` is or is in, or NULL.
WEIR_API const weir_attr *weir_function_around(const weir_attr *scope);

/// `place`, fused with the scope that it is in.
WEIR_API weir_location weir_scoped_location(weir_context *ctx, weir_location place,
                                            const weir_attr *scope);
/// NULL unless that made `location`.
WEIR_API const weir_attr *weir_scope_of(weir_location location);
/// False unless weir_call_site_location() made `location`.
WEIR_API bool weir_split_call_site(weir_location location, weir_location *callee,
                                   weir_location *caller);

#endif
