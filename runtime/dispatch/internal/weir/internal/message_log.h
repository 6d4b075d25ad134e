// The log that a kernel prints to: a uint64_t with the bytes that were asked for, then the records.
// A record that does not fit is cut off.
#ifndef WEIR_INTERNAL_MESSAGE_LOG_H
#define WEIR_INTERNAL_MESSAGE_LOG_H

#include <weir/dispatch.h>

typedef struct weir_log_record {
  /// Formats for printf(), one after another: one that ends in the conversion of each value, and a
  /// last with none. They are constants of the kernel, and have been checked.
  const char *formats;
  uint32_t value_count, local_index, group_id[3], is_abort;
  union {
    long long integer;
    double real;
  } values[];
} weir_log_record;

/// The conversions that take a double.
#define WEIR_REAL_CONVERSIONS "aAeEfFgG"

#endif
