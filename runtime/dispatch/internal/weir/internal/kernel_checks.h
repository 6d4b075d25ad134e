// What a kernel that is compiled with checks tells the dispatch library: a table of its sites, and
// a call each time that a gang passes one.
#ifndef WEIR_INTERNAL_KERNEL_CHECKS_H
#define WEIR_INTERNAL_KERNEL_CHECKS_H

#include <weir/check.h>
#include <weir/internal/kernel_report.h>

// ---- The table. It holds offsets in place of pointers, so that it is plain bytes in an object.

#define WEIR_CHECK_TABLE_VERSION 1

typedef enum weir_site_kind {
  WEIR_SITE_LOAD,
  WEIR_SITE_STORE,
  WEIR_SITE_ATOMIC_LOAD,
  WEIR_SITE_ATOMIC_STORE,
  WEIR_SITE_ATOMIC_UPDATE,
  WEIR_SITE_VARIABLE, ///< Tells where a workgroup variable is, ahead of any access to it.
  WEIR_SITE_FENCE,
  WEIR_SITE_SUBGROUP_BARRIER,
  WEIR_SITE_BARRIER,
  WEIR_SITE_AFTER_BARRIER,
  WEIR_SITE_OTHER, ///< Of another pass, and never reported to the watcher.
} weir_site_kind;

// These three follow the simt dialect's scopes and semantics.
typedef enum weir_site_scope {
  WEIR_SCOPE_DISPATCH,
  WEIR_SCOPE_WORKGROUP,
  WEIR_SCOPE_SUBGROUP,
} weir_site_scope;
enum { WEIR_ACQUIRES = 1, WEIR_RELEASES = 2, WEIR_FIRST_MEMORY_BIT = 4 };
typedef enum weir_site_memory {
  WEIR_IN_BUFFER,
  WEIR_IN_WORKGROUP,
  WEIR_IN_IMAGE,
  WEIR_UNSHARED, ///< Private or constant, so that only its bounds matter.
} weir_site_memory;

typedef struct weir_check_site {
  uint8_t kind, memory, scope, semantics;
  uint32_t is_zeroed; ///< A variable that has an initializer.
  /// 1 + the slot of a resource or the number of a workgroup variable; 0 if it is not known.
  uint32_t origin;
  uint32_t width;                       ///< The bytes that an invocation touches.
  uint32_t rows;                        ///< Of `width` bytes, for a matrix; otherwise 0.
  uint32_t part;                        ///< The variable's type.
  uint32_t variable, instruction, file; ///< Texts.
  uint32_t line, column;
} weir_check_site;

/// A type in memory, or a member of one. Part 0 is a scalar.
typedef struct weir_check_part {
  uint64_t offset;
  uint64_t stride;       ///< Not 0 for an array, whose elements are each part `first`.
  uint32_t first, count; ///< The parts that are the members of a struct.
  uint32_t name, unused;
} weir_check_part;

/// The parts follow it, then the sites, then the texts.
struct weir_check_table {
  uint32_t version;
  uint32_t checks; ///< Of weir_check_kind.
  uint32_t part_count, site_count;
};

// ---- The calls

/// Each lane's byte offset, and what it stores; or as a uint64_t, the stride of a matrix.
typedef struct weir_lane_operands {
  uint64_t offsets[64];
  unsigned char values[64 * sizeof(uint64_t)];
} weir_lane_operands;

/// The size of memory that is reached by a raw address.
#define WEIR_UNKNOWN_SIZE UINT64_MAX

typedef struct weir_watcher weir_watcher;

/// Bit N of `lanes` stands for the invocation whose local index is `first` + N.
typedef void weir_watch_fn(weir_watcher *watcher, const weir_lane_operands *operands, uint32_t site,
                           uint32_t first, uint64_t lanes, void *base, uint64_t size);

/// Each thread has its own, which the kernel finds in the slot of its report.
struct weir_watcher {
  weir_simt_report report;
  weir_watch_fn *watch;
  struct worker *worker;
  uint8_t is_written[]; ///< For each slot: whether the dispatch may write any of its memory.
};

#endif
