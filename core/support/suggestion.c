// "Did you mean": the candidate at the least edit distance, ignoring case.
#include <weir/internal/containers.h>

enum { LONGEST_WORD = 96 };

static int fold_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static size_t edit_distance(weir_string a, weir_string b) {
  size_t row[LONGEST_WORD + 1];
  for (size_t j = 0; j <= b.count; j++) row[j] = j;
  for (size_t i = 1; i <= a.count; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.count; j++) {
      size_t replaced = diagonal + (fold_case(a.at[i - 1]) != fold_case(b.at[j - 1]));
      diagonal = row[j];
      row[j] = WEIR_MIN(replaced, WEIR_MIN(row[j], row[j - 1]) + 1);
    }
  }
  return row[b.count];
}

void weir_suggestion_offer(weir_suggestion *suggestion, const char *candidate) {
  weir_string typed = suggestion->typed, offered = weir_str(candidate);
  if (typed.count > LONGEST_WORD || offered.count > LONGEST_WORD) return;
  size_t distance = edit_distance(typed, offered);
  size_t tolerated = typed.count <= 3 ? 1 : typed.count <= 12 ? 2 : 3;
  if (distance > tolerated || (suggestion->best && distance >= suggestion->distance)) return;
  suggestion->best = candidate;
  suggestion->distance = distance;
}
