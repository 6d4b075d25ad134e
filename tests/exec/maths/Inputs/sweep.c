// Measures the error of the maths functions against libm's long double ones.
//
//   sweep                    prints a module with one function for each op, type and precision
//   sweep LIBRARY [SAMPLES]  prints the errors of that module's code, and fails if one is too large
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct format {
  const char *name;
  int precision, max_exponent;
  double largest_angle; ///< Up to which sin and cos are accurate by default.
} format;

static const format formats[] = {
    {"f16", 11, 16, 65504}, {"f32", 24, 128, 1e5}, {"f64", 53, 1024, 1e9}};

/// How the default precision differs from a plain bound in ulps.
enum { FLUSHES = 1, PERIODIC = 2, GROWS = 4, SMALL_QUOTIENTS = 8 };

typedef struct function {
  const char *name;
  long double (*unary)(long double), (*binary)(long double, long double);
  double quick_bound, precise_bound;
  int traits;
} function;

// No precise bound is above that of the full profile of OpenCL, which is all that libm is held to.
static const double half_bound = 0.51;
static const function functions[] = {
    {"exp", expl, NULL, 2.6, 1.5, FLUSHES},
    {"exp2", exp2l, NULL, 2.6, 1.5, FLUSHES},
    {"exp10", exp10l, NULL, 3, 2, FLUSHES},
    {"log", logl, NULL, 2, 2, 0},
    {"log2", log2l, NULL, 2.6, 2.6, 0},
    {"log10", log10l, NULL, 3, 3, 0},
    {"pow", NULL, powl, 3, 1, FLUSHES | GROWS},
    {"sin", sinl, NULL, 3, 4, PERIODIC},
    {"cos", cosl, NULL, 3, 4, PERIODIC},
    {"tan", tanl, NULL, 5, 5, PERIODIC},
    {"asin", asinl, NULL, 3, 3, 0},
    {"acos", acosl, NULL, 2, 2, 0},
    {"atan", atanl, NULL, 3, 3, 0},
    {"atan2", NULL, atan2l, 3, 3, 0},
    {"sinh", sinhl, NULL, 2.5, 2.5, 0},
    {"cosh", coshl, NULL, 2, 2, 0},
    {"tanh", tanhl, NULL, 3, 3, 0},
    {"frem", NULL, fmodl, 0, 0, SMALL_QUOTIENTS},
};

typedef struct subject {
  const function *function;
  const format *format;
  bool is_precise;
  char name[32];
  double (*code)(double, double);
  double worst, worst_x, worst_y;
} subject;

static void print_function(const subject *s) {
  const char *type = s->format->name, *attrs = s->is_precise ? "{llvm.precise}" : "";
  bool is_double = s->format->precision == 53;
  printf("llvm.func @%s(%%0: f64, %%1: f64) -> f64 {\n", s->name);
  for (int i = 0; i < 2; i++)
    printf("  %%x%d = llvm.%s %%%d : f64 to %s\n", i, is_double ? "bitcast" : "fptrunc", i, type);
  if (s->function->binary == fmodl) printf("  %%y = llvm.frem %%x0, %%x1 %s : %s\n", attrs, type);
  else if (s->function->binary)
    printf("  %%y = llvm.intr.%s(%%x0, %%x1) %s : (%s, %s) -> %s\n", s->function->name, attrs, type,
           type, type);
  else printf("  %%y = llvm.intr.%s(%%x0) %s : (%s) -> %s\n", s->function->name, attrs, type, type);
  printf("  %%z = llvm.%s %%y : %s to f64\n", is_double ? "bitcast" : "fpext", type);
  printf("  llvm.return %%z : f64\n}\n");
}

// ---- Errors

static long double least_normal(const format *f) { return ldexpl(1, 2 - f->max_exponent); }

static long double ulp_at(const format *f, long double x) {
  return ldexpl(1, ilogbl(fmaxl(fabsl(x), least_normal(f))) + 1 - f->precision);
}

static double round_to(const format *f, long double x) {
  if (!isfinite(x)) return (double)x;
  long double rounded = rintl(x / ulp_at(f, x)) * ulp_at(f, x);
  return (double)(fabsl(rounded) >= ldexpl(1, f->max_exponent) ? rounded * INFINITY : rounded);
}

/// Infinity counts as the float after the largest. A zero must be exact, sign included.
static double ulps(const format *f, double actual, long double exact) {
  if (isnan(exact) || isnan(actual)) return isnan(exact) && isnan(actual) ? 0 : INFINITY;
  if (!signbit(actual) != !signbit(exact)) return INFINITY;
  long double top = ldexpl(1, f->max_exponent);
  if (exact == 0 || fabsl(exact) >= 2 * top) return actual == round_to(f, exact) ? 0 : INFINITY;
  long double distance = fabsl(fminl(fabsl(actual), top) - fminl(fabsl(exact), top));
  return (double)(distance / ulp_at(f, fminl(fabsl(exact), top * 0.75)));
}

/// Errors in an angle count as at least those of moving it by 2^-16 of an ulp.
static double periodic_error(const subject *s, double x, double actual, long double exact) {
  bool is_tangent = s->function->unary == tanl;
  if (fabs(x) > s->format->largest_angle)
    return !isnan(actual) && (is_tangent || fabs(actual) <= 1) ? 0 : INFINITY;
  long double slope = is_tangent ? 1 + exact * exact : 1;
  long double allowance = ldexpl(ulp_at(s->format, x), -16) * slope / ulp_at(s->format, exact);
  return ulps(s->format, actual, exact) / (double)fmaxl(1, allowance);
}

static double error_at(const subject *s, double x, double y) {
  const function *f = s->function;
  long double exact = f->unary ? f->unary(x) : f->binary(x, y);
  double actual = s->code(x, y), error = ulps(s->format, actual, exact);
  int traits = s->is_precise || s->format->precision == 11 || isnan(exact) ? 0 : f->traits;
  long double flushed_below = least_normal(s->format) * (traits & GROWS ? 1.001 : 1);
  if (traits & FLUSHES && fabsl(exact) < flushed_below && actual == 0)
    return ulps(s->format, actual, exact * 0);
  if (traits & PERIODIC) return periodic_error(s, x, actual, exact);
  if (traits & GROWS && isfinite(exact) && exact != 0)
    return error / (1 + fabs((double)log2l(fabsl(exact))));
  if (traits & SMALL_QUOTIENTS && s->format->precision == 24 && fabs(x / y) > 0x1p29)
    return fabs(actual) < fabs(y) && !signbit(actual) == !signbit(x) ? 0 : INFINITY;
  return error;
}

static void try(subject *s, long double wanted_x, long double wanted_y) {
  double x = round_to(s->format, wanted_x), y = round_to(s->format, wanted_y);
  double error = error_at(s, x, y);
  if (error <= s->worst) return;
  s->worst = isnan(error) ? INFINITY : error;
  s->worst_x = x;
  s->worst_y = y;
}

// ---- Arguments

static uint64_t next_random(uint64_t *state) {
  *state = *state * UINT64_C(6364136223846793005) + 1;
  return *state >> 11;
}

/// By turns of any size, near 1, and spread evenly over the range where exp is finite.
static long double random_argument(const format *f, uint64_t *state) {
  long double unit = ldexpl(next_random(state), -52) - 1;
  int choice = (int)(next_random(state) >> 32), span = 2 * f->max_exponent + f->precision;
  switch (choice % 4) {
  case 0: return ldexpl(unit, f->max_exponent - choice / 4 % span);
  case 1: return 1 + ldexpl(unit, -(choice / 4 % f->precision));
  case 2: return ldexpl(unit, choice / 4 % 5);
  default: return unit * (f->max_exponent + f->precision);
  }
}

static void try_special_values(subject *s) {
  const format *f = s->format;
  long double largest = ldexpl(1 - ldexpl(1, -f->precision), f->max_exponent);
  const long double values[] = {0,   1,    2,    3,        0.5, 2.5,     10,
                                100, 1e10, 1e30, INFINITY, NAN, largest, ulp_at(f, 0)};
  for (size_t i = 0; i < 2 * COUNT_OF(values); i++)
    for (size_t j = 0; j < 2 * COUNT_OF(values); j++)
      try(s, i % 2 ? -values[i / 2] : values[i / 2], j % 2 ? -values[j / 2] : values[j / 2]);
}

static void try_around(subject *s, long double x) {
  for (int step = -8; step <= 8; step++) try(s, x + step * ulp_at(s->format, x), 1);
}

/// Where results overflow and underflow, and where reductions step or cancel.
static void try_edges(subject *s) {
  const long double units[] = {1, M_LN2l, M_LN2l / M_LN10l, M_PI_2l};
  int last = 2 * (s->format->max_exponent + s->format->precision);
  for (size_t i = 0; i < COUNT_OF(units); i++)
    for (int halves = -last; halves <= last; halves++)
      if (abs(halves) < 32 || abs(halves) > 2 * s->format->max_exponent - 8)
        try_around(s, units[i] * halves / 2);
  long double turns = 1;
  while (turns < s->format->largest_angle) {
    try_around(s, turns * M_PI_2l);
    turns = ceill(turns * 1.1L);
  }
}

static void try_every_half(subject *s, uint64_t *state) {
  long double x = -65504;
  while (x <= 65504) {
    try(s, x, random_argument(s->format, state));
    x += ulp_at(s->format, x + ulp_at(s->format, x) / 2);
  }
}

static bool measure(subject *s, long samples) {
  try_special_values(s);
  try_edges(s);
  uint64_t state = 1;
  bool is_half = s->format->precision == 11;
  if (is_half) try_every_half(s, &state);
  for (long i = 0; i < samples && (!is_half || s->function->binary); i++) {
    long double x = random_argument(s->format, &state);
    try(s, x, random_argument(s->format, &state));
  }
  double bound = s->is_precise ? s->function->precise_bound : s->function->quick_bound;
  if (is_half) bound = fmin(bound, half_bound);
  printf("%-18s %6.2f ulps at %a, %a%s\n", s->name, s->worst, s->worst_x, s->worst_y,
         s->worst <= bound ? "" : " is out of bounds");
  return s->worst <= bound;
}

int main(int argc, char **argv) {
  void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (argc > 1 && !library) return puts(dlerror()), 1;
  bool is_good = true;
  for (size_t i = 0; i < COUNT_OF(functions) * COUNT_OF(formats) * 2; i++) {
    subject s = {.function = &functions[i / 2 / COUNT_OF(formats)],
                 .format = &formats[i / 2 % COUNT_OF(formats)],
                 .is_precise = i % 2};
    snprintf(s.name, sizeof s.name, "%s_%s%s", s.function->name, s.format->name,
             s.is_precise ? "_precise" : "");
    if (!library) {
      print_function(&s);
      continue;
    }
    s.code = (double (*)(double, double))dlsym(library, s.name);
    is_good &= measure(&s, argc > 2 ? strtol(argv[2], NULL, 10) : 20000);
  }
  return !is_good;
}
