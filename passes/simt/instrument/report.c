// The report's place in the interface, and the code that records an event.
//
// That code has no branch: an invocation with nothing to record makes its accesses out of range.
#include "report.h"

void weir_reporter_open(weir_reporter *reporter, const weir_pass *pass) {
  weir_simt_interface interface;
  weir_simt_interface_read(pass->arena, weir_simt_kernel_interface(pass->root), &interface);
  *reporter = (weir_reporter){pass->arena, pass->root, interface, .report_slot = -1};
  for (size_t i = 0; i < interface.site_count; i++)
    weir_push(pass->arena, &reporter->sites, interface.sites[i]);
  for (size_t i = 0; i < interface.slot_count; i++) {
    weir_push(pass->arena, &reporter->slots, interface.slots[i]);
    if (interface.slots[i].kind == WEIR_SLOT_REPORT) reporter->report_slot = (int32_t)i;
  }
  if (reporter->report_slot >= 0) return;
  reporter->report_slot = (int32_t)interface.slot_count;
  weir_push(pass->arena, &reporter->slots,
            (weir_slot){.kind = WEIR_SLOT_REPORT, .used = true, .written = true});
}

uint32_t weir_reporter_place_site(weir_reporter *reporter, weir_simt_site site,
                                  weir_location location) {
  weir_position at = weir_location_position(weir_op_context(reporter->kernel), location);
  site.file = at.file.at ? at.file : weir_str("");
  site.line = at.line;
  site.column = at.is_binary ? (uint32_t)at.byte_offset : at.column;
  weir_push(reporter->arena, &reporter->sites, site);
  return (uint32_t)reporter->sites.count;
}

uint32_t weir_reporter_add_site(weir_reporter *reporter, const char *what, weir_location location,
                                weir_string memory) {
  return weir_reporter_place_site(
      reporter, (weir_simt_site){.what = weir_str(what), .memory = memory}, location);
}

void weir_reporter_close(const weir_reporter *reporter) {
  weir_simt_interface interface = reporter->original;
  interface.slots = reporter->slots.at;
  interface.slot_count = reporter->slots.count;
  interface.sites = reporter->sites.at;
  interface.site_count = reporter->sites.count;
  weir_simt_kernel_set_interface(reporter->kernel,
                                 weir_simt_interface_write(reporter->arena, &interface));
}

typedef struct event_place {
  weir_value *base, *size, *offset;
} event_place;

static void keep_only_if(weir_builder *b, event_place *event, weir_value *condition) {
  weir_value *nowhere = weir_llvm_i64(b, -(int64_t)sizeof(weir_simt_report));
  event->offset = weir_llvm_select(b, condition, event->offset, nowhere);
}

static void put(weir_builder *b, const event_place *event, size_t member, weir_value *value) {
  if (!value) return;
  weir_value *offset = weir_llvm_add(b, event->offset, weir_llvm_i64(b, (int64_t)member));
  weir_simt_store(b, value, event->base, offset, event->size);
}

void weir_reporter_record(weir_builder *b, const weir_reporter *reporter, size_t event_offset,
                          weir_event_values values) {
  weir_op *report = weir_simt_resource(b, reporter->report_slot);
  event_place event = {weir_op_result(report, 0), weir_op_result(report, 1),
                       weir_llvm_i64(b, (int64_t)event_offset)};
  weir_value *none = weir_llvm_constant_int(b, weir_int_type(b, 32), 0);
  keep_only_if(b, &event, weir_llvm_icmp(b, WEIR_LLVM_NE, values.site, none));
  weir_value *earlier =
      weir_simt_atomic_cas(b, none, values.site, event.base, event.offset, event.size);
  keep_only_if(b, &event, weir_llvm_icmp(b, WEIR_LLVM_EQ, earlier, none));

  for (int32_t i = 0; i < 3; i++) {
    size_t coordinate = (size_t)i * sizeof(uint32_t);
    put(b, &event, offsetof(weir_simt_event, group_id) + coordinate, weir_simt_group_id(b, i));
    put(b, &event, offsetof(weir_simt_event, local_id) + coordinate, weir_simt_local_id(b, i));
  }
  put(b, &event, offsetof(weir_simt_event, width), values.width);
  put(b, &event, offsetof(weir_simt_event, offset), values.offset);
  put(b, &event, offsetof(weir_simt_event, size), values.size);
}

// ---- Accesses

const char *weir_access_kind(const weir_op *access) {
  if (weir_tile_count(access)) return weir_matrix_place_of(access).is_store ? "store" : "load";
  if (weir_op_is(access, &weir_simt_load_op)) return "load";
  return weir_op_is(access, &weir_simt_store_op) ? "store" : "atomic";
}

weir_value *weir_build_is_outside(weir_builder *b, const weir_op *access) {
  weir_memory_operands place = weir_memory_operands_of(access);
  weir_value *room = weir_room_for(b, place.size, weir_byte_size(weir_accessed_type(access)));
  return weir_llvm_icmp(b, WEIR_LLVM_UGE, place.offset, room);
}
