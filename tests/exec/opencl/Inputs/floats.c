// usage: floats half|float|double [MODULE]. See harness.h. The exact values are long doubles.
#define _GNU_SOURCE
#include <math.h>

#include "harness.h"

typedef long double real;

static int width;
/// Halves have 65,536 more cases than this, in which x takes every value.
enum { SAMPLES = 4096 };

static int digits(int bits) { return bits == 16 ? 10 : bits == 32 ? 23 : 52; }
static int bias(int bits) { return bits == 16 ? 15 : bits == 32 ? 127 : 1023; }
static real largest(int bits) { return ldexpl(2 - ldexpl(1, -digits(bits)), bias(bits)); }

static real ulp_of(real x, int bits) {
  return ldexpl(1, (int)fminl(fmaxl(logbl(x), 1 - bias(bits)), bias(bits)) - digits(bits));
}

static real round_to(real x, int bits, real (*to_whole)(real)) {
  if (!isfinite(x)) return x;
  real rounded = to_whole(x / ulp_of(x, bits)) * ulp_of(x, bits);
  if (fabsl(rounded) <= largest(bits)) return rounded;
  return copysignl(to_whole(copysignl(0.75L, x)) ? INFINITY : largest(bits), x);
}

static real decode(const char *memory, size_t index) {
  uint64_t bits = 0;
  memcpy(&bits, memory + index * width / 8, width / 8);
  uint64_t unit = UINT64_C(1) << digits(width), fraction = bits % unit;
  int exponent = (int)(bits / unit) & (2 * bias(width) + 1);
  real size = exponent > 2 * bias(width)
                  ? (fraction ? NAN : INFINITY)
                  : ldexpl(fraction + (exponent ? unit : 0),
                           (exponent ? exponent : 1) - bias(width) - digits(width));
  return bits >> (width - 1) ? -size : size;
}

static void encode(char *memory, size_t index, real value) {
  real size = fabsl(round_to(value, width, rintl));
  uint64_t unit = UINT64_C(1) << digits(width), bits = (uint64_t)(2 * bias(width) + 1) * unit;
  if (isnan(size)) bits += unit / 2;
  else if (isfinite(size))
    bits = (uint64_t)(size / ulp_of(size, width)) +
           (uint64_t)(logbl(ulp_of(size, width)) + digits(width) + bias(width) - 1) * unit;
  bits |= (uint64_t)!!signbit(value) << (width - 1);
  memcpy(memory + index * width / 8, &bits, width / 8);
}

// ---- What libm lacks

static real sine_pi(real x) {
  real whole = rintl(x), sine = sinl((x - whole) * M_PIl);
  return sine == 0 ? copysignl(0, x) : fmodl(whole, 2) ? -sine : sine;
}

static real cosine_pi(real x) { return sine_pi(0.5L - fabsl(remainderl(x, 2))); }

static real root(real x, int n) {
  if (!n || (x < 0 && n % 2 == 0)) return NAN;
  return copysignl(powl(fabsl(x), 1.0L / n), n % 2 ? x : 1);
}

static real next_after(real x, real y) {
  if (isunordered(x, y) || x == y) return isnan(x) ? x : y;
  if (isinf(x)) return copysignl(largest(width), x);
  return round_to(x + copysignl(ulp_of(x, width) / 4, y - x), width, x < y ? ceill : floorl);
}

static real fraction(real x) {
  if (isnan(x) || !x || isinf(x)) return isnan(x) ? x : copysignl(0, x);
  return fminl(x - floorl(x), next_after(1, 0));
}

static real quotient(real x, real y) {
  real whole = rintl((fmodl(x, 128 * y) - remainderl(x, y)) / y);
  return isnan(whole) ? 0 : (int)whole % 128;
}

static real direction(real x, real y) {
  if (isunordered(x, y)) return NAN;
  if (isinf(x) || isinf(y)) return direction(copysignl(!!isinf(x), x), !!isinf(y));
  return x || y ? x / hypotl(x, y) : x;
}

// ---- The comparison

enum { ANY, TAME, ALL = 16 | 32 | 64 };

static const struct row {
  const char *text;
  double ulps;
  int domain, widths;
} rows[] = {
#define ROW(text, value, ulps, domain, widths) {text, ulps, domain, widths},
#include "floats.def"
#undef ROW
};
enum { ROW_COUNT = sizeof rows / sizeof *rows };

static real expected(size_t row, real x, real y, real z, int n) {
  real t;
  int j;
#define ROW(text, value, ulps, domain, widths)                                                     \
  if (!row--) return value;
#include "floats.def"
  abort();
}

static real random_between(int low_exponent, int high_exponent) {
  int exponent = low_exponent + (int)(next_random() % (high_exponent - low_exponent));
  return ldexpl(1 + ldexpl(next_random(), -64), exponent);
}

static real any_input(size_t index, int operand) {
  real tiny = ulp_of(0, width);
  real edges[] = {0,  1, 0.5, 2, 2.5, 3, INFINITY, tiny, largest(width), 1 - ulp_of(0.5, width),
                  NAN};
  size_t edge = operand == 2 ? next_random() : operand ? index / 22 : index;
  if (index / 22 < 22) return edge % 2 ? -edges[edge % 22 / 2] : edges[edge % 22 / 2];
  if (width == 16 && !operand && index >= SAMPLES)
    return decode((char *)&(uint16_t){index - SAMPLES}, 0);
  real sign = next_random() & 64 ? -1 : 1;
  if (index % 4 == 0) // Near 1, where many functions have a root or a pole.
    return sign * (1 + (next_random() & 64 ? -1 : 1) * random_between(-digits(width), 0));
  int range = index % 3 == 0 ? bias(width) : index % 3 == 1 ? 8 : 2;
  return sign * random_between(-range - 4, range);
}

/// Zeros must agree in their sign. An infinity counts as the first value past the largest.
/// Halves are computed in a wider type, and so are held to less than any limit in OpenCL's table.
static bool is_close(const struct row *row, real got, real wanted) {
  if (isnan(got) || isnan(wanted)) return isnan(got) && isnan(wanted);
  if (!got && !wanted) return row->domain == TAME || !signbit(got) == !signbit(wanted);
  if (isinf(wanted)) return got == wanted;
  real end = ldexpl(2, bias(width));
  real error = fabsl(fminl(fmaxl(got, -end), end) - fminl(fmaxl(wanted, -end), end));
  double ulps = width == 16 && row->domain == ANY ? fmin(row->ulps, 0.51) : row->ulps;
  return error <= ulps * ulp_of(row->domain == TAME ? fmaxl(fabsl(wanted), 4) : wanted, width);
}

static int check(const char *module) {
  static _Alignas(8) char in[6 * CASES * 8], out[ROW_COUNT * CASES * 8];
  static int32_t counts[CASES];
  for (size_t i = 0; i < 6 * CASES; i++)
    encode(in, i, i < 3 * CASES ? any_input(i % CASES, (int)(i / CASES)) : random_between(-2, 2));
  for (size_t i = 0; i < CASES; i++) counts[i] = (int32_t)next_random() % (i % 4 ? 4 : 300);
  run_kernel(module, (weir_memory){in, sizeof in}, counts, (weir_memory){out, sizeof out});
  int failures = 0;
  for (size_t row = 0; row < ROW_COUNT; row++)
    for (size_t i = 0; i < (rows[row].domain == ANY ? CASES : SAMPLES) && rows[row].widths & width;
         i++) {
      size_t at = 3 * CASES * rows[row].domain + i;
      real x = decode(in, at), y = decode(in, at + CASES), z = decode(in, at + 2 * CASES);
      real wanted = expected(row, x, y, z, counts[i]), got = decode(out, row * CASES + i);
      if (is_close(&rows[row], got, wanted)) continue;
      printf("%s with %.17Lg, %.17Lg, %.17Lg, %d is %.17Lg, not %.19Lg\n", rows[row].text, x, y, z,
             counts[i], got, wanted);
      failures++;
      break;
    }
  return failures != 0;
}

int main(int argc, char **argv) {
  width = argv[1][0] == 'h' ? 16 : argv[1][0] == 'f' ? 32 : 64;
  if (argc > 2) return check(argv[2]);
  print_head(argv[1], width == 16 ? "ushort" : width == 32 ? "uint" : "ulong");
  for (size_t row = 0; row < ROW_COUNT; row++)
    if (rows[row].widths & width) print_row(row, rows[row].domain, rows[row].text);
  puts("}");
}
