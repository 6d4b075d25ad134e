// Vector clocks: for each key, the time before which its accesses are known to have happened.
//
// A clock is an immutable Patricia tree (Okasaki and Gill, "Fast Mergeable Integer Maps"). Clocks
// that derive from each other share their nodes, so a chain of a million releases takes memory and
// time in proportion to that, and not to its square. NULL is the empty clock.
#ifndef WEIR_DISPATCH_CHECK_CLOCK_H
#define WEIR_DISPATCH_CHECK_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct vector_clock vector_clock;

/// Counts the bytes of the clocks of one thread.
typedef struct clock_budget {
  uint64_t used, limit;
  bool is_exhausted; ///< Since then, clocks may have lost entries.
} clock_budget;

/// Zeroed memory that counts against the budget, or NULL.
void *weir_budget_allocate(clock_budget *budget, uint64_t size);
void weir_budget_free(clock_budget *budget, void *memory, uint64_t size);

/// 0 if it has none.
uint32_t weir_clock_time(const vector_clock *clock, uint64_t key);
/// These two make `*clock` the later of the two times, for each key.
void weir_clock_join(clock_budget *budget, vector_clock **clock, vector_clock *other);
void weir_clock_advance(clock_budget *budget, vector_clock **clock, uint64_t key, uint32_t time);
void weir_clock_clear(clock_budget *budget, vector_clock **clock);

#endif
