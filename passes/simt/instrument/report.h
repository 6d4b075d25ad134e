// Adds the report slot and its sites to a kernel, and builds the code that fills the report in.
#ifndef WEIR_SIMT_INSTRUMENT_REPORT_H
#define WEIR_SIMT_INSTRUMENT_REPORT_H

#include <weir/internal/kernel_report.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_access.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_matrix.h>
#include <weir/pass.h>

typedef struct weir_reporter {
  weir_arena *arena;
  weir_op *kernel;
  weir_simt_interface original;
  WEIR_VECTOR(weir_slot) slots;
  WEIR_VECTOR(weir_simt_site) sites;
  int32_t report_slot;
} weir_reporter;

/// The members of a weir_simt_event that do not come from the invocation. All but `site` are NULL
/// where they do not apply.
typedef struct weir_event_values {
  weir_value *site, *width, *offset, *size;
} weir_event_values;

void weir_reporter_open(weir_reporter *reporter, const weir_pass *pass);
/// Returns the number that an event names the site by.
uint32_t weir_reporter_add_site(weir_reporter *reporter, const char *what, weir_location location,
                                weir_string memory);
/// The same for a site that lacks only its position.
uint32_t weir_reporter_place_site(weir_reporter *reporter, weir_simt_site site,
                                  weir_location location);
/// Records an event at byte `event_offset` of the report, unless its site is 0 or one is there.
void weir_reporter_record(weir_builder *b, const weir_reporter *reporter, size_t event_offset,
                          weir_event_values values);
/// Writes the interface back to the kernel.
void weir_reporter_close(const weir_reporter *reporter);

/// "load", "store" or "atomic", as a site has it.
const char *weir_access_kind(const weir_op *access);
/// For an access that has a size.
weir_value *weir_build_is_outside(weir_builder *b, const weir_op *access);

#endif
