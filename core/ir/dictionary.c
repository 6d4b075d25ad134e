// Dictionary attributes, whose parameters are names and values in turn, sorted by name.
#include "ir/storage.h"
#include <stdlib.h>

const weir_attr_def weir_dictionary_attr_def = {.name = "builtin.dictionary"};

enum { FEW_ENTRIES = 16 };

typedef struct ranked_entry {
  weir_named_attr entry;
  size_t rank; // Keeps the sort stable.
} ranked_entry;

static int compare_names(weir_string a, weir_string b) {
  size_t shared = WEIR_MIN(a.count, b.count);
  int order = shared ? memcmp(a.at, b.at, shared) : 0;
  return order ? order : (a.count > b.count) - (a.count < b.count);
}

static int compare_entries(const void *left, const void *right) {
  const ranked_entry *a = left, *b = right;
  int order = compare_names(a->entry.name->base.params.text, b->entry.name->base.params.text);
  return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

// The entries of `base`, overridden by `added`, in which a NULL value removes its name.
static const weir_attr *merge(weir_context *ctx, const weir_attr *base,
                              const weir_named_attr *added, size_t added_count) {
  size_t base_count = weir_dictionary_count(base), count = base_count + added_count;
  weir_arena *scratch = count > FEW_ENTRIES ? weir_arena_create(ctx) : NULL;
  ranked_entry few_entries[FEW_ENTRIES];
  const weir_attr *few_pairs[2 * FEW_ENTRIES];
  ranked_entry *entries = scratch ? WEIR_NEW(scratch, ranked_entry, count) : few_entries;
  const weir_attr **pairs = scratch ? WEIR_NEW(scratch, const weir_attr *, 2 * count) : few_pairs;

  for (size_t i = 0; i < count; i++)
    entries[i] =
        (ranked_entry){i < base_count ? weir_dictionary_entry(base, i) : added[i - base_count], i};
  if (count > 1) qsort(entries, count, sizeof *entries, compare_entries);
  size_t length = 0;
  for (size_t i = 0; i < count; i++) {
    weir_named_attr entry = entries[i].entry;
    if (!entry.value || (i + 1 < count && entries[i + 1].entry.name == entry.name)) continue;
    pairs[length++] = entry.name;
    pairs[length++] = entry.value;
  }
  const weir_attr *dictionary =
      weir_attr_get(ctx, &weir_dictionary_attr_def, &(weir_params){.attrs = {pairs, length}});
  weir_arena_destroy(scratch);
  return dictionary;
}

const weir_attr *weir_dictionary_attr(weir_context *ctx, const weir_named_attr *entries,
                                      size_t count) {
  return merge(ctx, NULL, entries, count);
}

const weir_attr *weir_dictionary_with(weir_context *ctx, const weir_attr *dictionary,
                                      weir_string name, const weir_attr *value) {
  return merge(ctx, dictionary, &(weir_named_attr){weir_string_attr(ctx, name), value}, 1);
}

size_t weir_dictionary_count(const weir_attr *dictionary) {
  if (!weir_attr_is(dictionary, &weir_dictionary_attr_def)) return 0;
  return dictionary->base.params.attrs.count / 2;
}

weir_named_attr weir_dictionary_entry(const weir_attr *dictionary, size_t index) {
  const weir_attr *const *pair = &dictionary->base.params.attrs.at[2 * index];
  return (weir_named_attr){pair[0], pair[1]};
}

const weir_attr *weir_dictionary_find(const weir_attr *dictionary, weir_string name) {
  size_t low = 0, high = weir_dictionary_count(dictionary);
  while (low < high) {
    size_t middle = (low + high) / 2;
    weir_named_attr entry = weir_dictionary_entry(dictionary, middle);
    int order = compare_names(name, entry.name->base.params.text);
    if (order == 0) return entry.value;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return NULL;
}
