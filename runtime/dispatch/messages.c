// Turns the records in a kernel's log into text, in an order that no schedule or CPU changes.
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir/internal/message_log.h>

/// One invocation's records lie in the order in which it printed them.
static int compare_records(const void *left, const void *right) {
  const weir_log_record *a = *(const weir_log_record *const *)left;
  const weir_log_record *b = *(const weir_log_record *const *)right;
  for (int i = 2; i >= 0; i--)
    if (a->group_id[i] != b->group_id[i]) return a->group_id[i] < b->group_id[i] ? -1 : 1;
  if (a->local_index != b->local_index) return a->local_index < b->local_index ? -1 : 1;
  return (a > b) - (a < b);
}

static size_t list_records(const char *bytes, uint64_t size, const weir_log_record **records) {
  size_t count = 0;
  while (size >= sizeof(weir_log_record)) {
    const weir_log_record *record = (const void *)bytes;
    uint64_t length = sizeof *record + record->value_count * sizeof *record->values;
    if (length > size) break;
    records[count++] = record;
    bytes += length;
    size -= length;
  }
  return count;
}

/// The caller frees it. NULL if memory ran out.
static char *text_of(const weir_log_record *record, locale_t plain) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  if (!stream) return NULL;
  locale_t callers = uselocale(plain);
  const char *format = record->formats;
  for (uint32_t i = 0; i < record->value_count; i++, format += strlen(format) + 1) {
    if (strchr(WEIR_REAL_CONVERSIONS, format[strlen(format) - 1]))
      (void)fprintf(stream, format, record->values[i].real);
    else (void)fprintf(stream, format, record->values[i].integer);
  }
  (void)fprintf(stream, format, 0);
  uselocale(callers);
  (void)fclose(stream);
  return text;
}

weir_dispatch_status weir_take_messages(weir_memory log, weir_message_fn *receive, void *data) {
  uint64_t *asked = log.data;
  if (log.size < sizeof *asked) return WEIR_DISPATCH_OUT_OF_MEMORY;
  uint64_t room = log.size - sizeof *asked, size = *asked < room ? *asked : room;
  bool is_whole = *asked <= room;
  *asked = 0;
  if (receive && size) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const weir_log_record **records =
        (const weir_log_record **)calloc(size / sizeof **records + 1, sizeof *records);
    size_t count = plain && records ? list_records((const char *)(asked + 1), size, records) : 0;
    if (count) qsort((void *)records, count, sizeof *records, compare_records);
    is_whole &= count > 0;
    for (size_t i = 0; i < count; i++) {
      const uint32_t *group = records[i]->group_id;
      char *text = text_of(records[i], plain);
      if (text)
        receive(data, &(weir_message){text,
                                      {group[0], group[1], group[2]},
                                      records[i]->local_index,
                                      records[i]->is_abort});
      is_whole &= text != NULL;
      free(text);
    }
    free((void *)records);
    if (plain) freelocale(plain);
  }
  return is_whole ? WEIR_DISPATCH_OK : WEIR_DISPATCH_OUT_OF_MEMORY;
}
