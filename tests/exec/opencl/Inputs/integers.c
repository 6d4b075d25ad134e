// usage: integers TYPE [MODULE]. See harness.h.
#include "harness.h"

typedef __int128 wide;

static unsigned width;
static bool is_signed;

static wide highest(void) { return ((wide)1 << (width - is_signed)) - 1; }
static wide lowest(void) { return is_signed ? -highest() - 1 : 0; }
static wide bits(wide x) { return x & (((wide)1 << width) - 1); }
static wide wrap(wide x) { return bits(x) > highest() ? bits(x) - ((wide)1 << width) : bits(x); }
static wide least(wide x, wide y) { return x < y ? x : y; }
static wide most(wide x, wide y) { return x > y ? x : y; }
static wide limit(wide x, wide low, wide high) { return least(most(x, low), high); }
static wide saturate(wide x) { return limit(x, lowest(), highest()); }
static unsigned __int128 product(wide x, wide y) { return (unsigned __int128)x * y; }
static wide low24(wide x) { return is_signed ? (int32_t)((uint32_t)x << 8) >> 8 : x & 0xffffff; }

static wide saturated_product(wide x, wide y, wide z) {
  if (is_signed) return saturate(x * y + z);
  return product(x, y) + z > (unsigned __int128)highest() ? highest() : x * y + z;
}

static wide zeros_from(wide x, int start, int step) {
  unsigned count = 0;
  while (count < width && !(x >> (start + step * (int)count) & 1)) count++;
  return count;
}

static wide rotated(wide x, wide y) {
  unsigned amount = (unsigned)(bits(y) % width);
  return (wide)((unsigned __int128)bits(x) << amount) | bits(x) >> (width - amount);
}

// The expression, its value, and the widths that have it.
#define ROWS(ROW)                                                                                  \
  ROW("abs(x)", x < 0 ? -x : x, ALL)                                                               \
  ROW("abs_diff(x, y)", most(x, y) - least(x, y), ALL)                                             \
  ROW("add_sat(x, y)", saturate(x + y), ALL)                                                       \
  ROW("sub_sat(x, y)", saturate(x - y), ALL)                                                       \
  ROW("hadd(x, y)", (x + y) >> 1, ALL)                                                             \
  ROW("rhadd(x, y)", (x + y + 1) >> 1, ALL)                                                        \
  ROW("clamp(x, min(y, z), max(y, z))", limit(x, least(y, z), most(y, z)), ALL)                    \
  ROW("clz(x)", zeros_from(x, width - 1, -1), ALL)                                                 \
  ROW("ctz(x)", zeros_from(x, 0, 1), ALL)                                                          \
  ROW("popcount(x)", __builtin_popcountll((uint64_t)bits(x)), ALL)                                 \
  ROW("mul_hi(x, y)", product(x, y) >> width, ALL)                                                 \
  ROW("mad_hi(x, y, z)", (product(x, y) >> width) + z, ALL)                                        \
  ROW("mad_sat(x, y, z)", saturated_product(x, y, z), ALL)                                         \
  ROW("mad_sat((T16)x, (T16)y, (T16)z).sd", saturated_product(x, y, z), ALL)                       \
  ROW("rotate(x, y)", rotated(x, y), ALL)                                                          \
  ROW("upsample(x, AS_U(y)) >> 4", (x * ((wide)1 << width) + bits(y)) >> 4, 8 | 16 | 32)           \
  ROW("mul24(x << 8 >> 8, y << 8 >> 8)", low24(x) * low24(y), 32)                                  \
  ROW("mad24(x << 8 >> 8, y << 8 >> 8, z)", low24(x) * low24(y) + z, 32)                           \
  ROW("bitselect(x, y, z)", (x & ~z) | (y & z), ALL)                                               \
  ROW("select(x, y, z)", z ? y : x, ALL)                                                           \
  ROW("select((T2)x, (T2)y, (T2)z).y", bits(z) >> (width - 1) ? y : x, ALL)                        \
  ROW("shuffle((T4)(x, y, z, x), (U8)AS_U((T)n)).s5", ((wide[]){x, y, z, x})[n & 3], ALL)          \
  ROW("convert_char_sat(x)", limit(x, -128, 127), ALL)                                             \
  ROW("convert_ushort_sat(x)", limit(x, 0, 65535), ALL)                                            \
  ROW("convert_int_sat(x)", limit(x, INT32_MIN, INT32_MAX), ALL)                                   \
  ROW("convert_ulong_sat(x)", most(x, 0), ALL)                                                     \
  ROW("as_int(convert_float_rtp(x)) - as_int(convert_float_rtn(x)) != 0", (wide)(float)x != x, ALL)

enum { ALL = 8 | 16 | 32 | 64 };
#define DESCRIBE(text, value, widths) {text, widths},
static const struct {
  const char *text;
  unsigned widths;
} rows[] = {ROWS(DESCRIBE)};
enum { ROW_COUNT = sizeof rows / sizeof *rows };

static wide expected(size_t row, wide x, wide y, wide z, int n) {
#define EVALUATE(text, value, widths)                                                              \
  if (!row--) return wrap((wide)(value));
  ROWS(EVALUATE)
  abort();
}

static wide input(size_t index, int operand) {
  wide edges[] = {0, 1, 2, -1, -2, highest(), highest() - 1, lowest(), lowest() + 1, highest() / 2};
  if (index < 1000) return edges[index / (size_t[]){1, 10, 100}[operand] % 10];
  return (int64_t)next_random() >> next_random() % 64;
}

static wide element(const char *memory, size_t index) {
  uint64_t stored = 0;
  memcpy(&stored, memory + index * width / 8, width / 8);
  return wrap(stored);
}

static int check(const char *module) {
  static _Alignas(8) char in[3 * CASES * 8], out[ROW_COUNT * CASES * 8];
  static int32_t counts[CASES];
  for (size_t i = 0; i < 3 * CASES; i++)
    memcpy(in + i * width / 8, &(uint64_t){(uint64_t)input(i % CASES, (int)(i / CASES))},
           width / 8);
  for (size_t i = 0; i < CASES; i++) counts[i] = (int32_t)next_random();
  run_kernel(module, (weir_memory){in, sizeof in}, counts, (weir_memory){out, sizeof out});
  int failures = 0;
  for (size_t row = 0; row < ROW_COUNT; row++)
    for (size_t i = 0; i < CASES && rows[row].widths & width; i++) {
      wide x = element(in, i), y = element(in, CASES + i), z = element(in, 2 * CASES + i);
      wide wanted = expected(row, x, y, z, counts[i]), got = element(out, row * CASES + i);
      if (got == wanted) continue;
      printf("%s with %lld, %lld, %lld is %lld, not %lld\n", rows[row].text, (long long)x,
             (long long)y, (long long)z, (long long)got, (long long)wanted);
      failures++;
      break;
    }
  return failures != 0;
}

int main(int argc, char **argv) {
  is_signed = argv[1][0] != 'u';
  const char *stem = argv[1] + !is_signed;
  width = stem[0] == 'c' ? 8 : stem[0] == 's' ? 16 : stem[0] == 'i' ? 32 : 64;
  if (argc > 2) return check(argv[2]);
  char companion[16];
  (void)snprintf(companion, sizeof companion, "u%s", stem);
  print_head(argv[1], companion);
  for (size_t row = 0; row < ROW_COUNT; row++)
    if (rows[row].widths & width) print_row(row, 0, rows[row].text);
  puts("}");
}
