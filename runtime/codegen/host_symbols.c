// The only functions that a kernel may call: those that LLVM falls back on where a CPU has no
// instruction, and the clock. docs/kernel-abi.md lists them for ahead-of-time objects.
#include "host.h"

#include <math.h>
#include <time.h>
#include <weir/internal/ir.h>

static float power_of_float(float base, int exponent) { return powf(base, (float)exponent); }
static double power_of_double(double base, int exponent) { return pow(base, exponent); }

#ifdef __x86_64__
// Not every compiler's run-time library has these. A 16-bit float travels in the low bits of the
// register that a float would.
typedef union half_register {
  float carrier;
  uint32_t bits;
} half_register;

static double widen_half(float half) {
  return weir_float_from_bits(WEIR_F16, (half_register){half}.bits & 0xffff);
}
static float narrow(weir_float_format format, double value) {
  return (half_register){.bits = (uint32_t)weir_float_to_bits(format, value)}.carrier;
}
static float half_to_float(float half) { return (float)widen_half(half); }
static float float_to_half(float value) { return narrow(WEIR_F16, value); }
static float double_to_half(double value) { return narrow(WEIR_F16, value); }
static float float_to_bfloat(float value) { return narrow(WEIR_BF16, value); }
static float double_to_bfloat(double value) { return narrow(WEIR_BF16, value); }
#endif

#define NAMED(name, function) {name, (weir_host_function *)(function)}
#define LIBM(name) NAMED(#name, name), NAMED(#name "f", name##f)

// clang-format off
static const struct {
  const char *name;
  weir_host_function *address;
} functions[] = {
    NAMED("memcpy", memcpy), NAMED("memmove", memmove), NAMED("memset", memset),
    NAMED("clock_gettime", clock_gettime),
    LIBM(floor), LIBM(ceil), LIBM(trunc), LIBM(round), LIBM(roundeven), LIBM(rint), LIBM(nearbyint),
    LIBM(fabs), LIBM(copysign), LIBM(fmin), LIBM(fmax), LIBM(fma), LIBM(fmod), LIBM(remainder),
    LIBM(ldexp), LIBM(frexp), LIBM(modf), LIBM(sqrt), LIBM(cbrt), LIBM(hypot), LIBM(pow),
    LIBM(exp), LIBM(exp2), LIBM(exp10), LIBM(expm1), LIBM(log), LIBM(log2), LIBM(log10), LIBM(log1p),
    LIBM(sin), LIBM(cos), LIBM(sincos), LIBM(tan), LIBM(asin), LIBM(acos), LIBM(atan), LIBM(atan2),
    LIBM(sinh), LIBM(cosh), LIBM(tanh), LIBM(asinh), LIBM(acosh), LIBM(atanh),
    LIBM(erf), LIBM(erfc), LIBM(tgamma), NAMED("lgamma_r", lgamma_r), NAMED("lgammaf_r", lgammaf_r),
    NAMED("__powisf2", power_of_float), NAMED("__powidf2", power_of_double),
#ifdef __x86_64__
    NAMED("__extendhfsf2", half_to_float), NAMED("__extendhfdf2", widen_half),
    NAMED("__truncsfhf2", float_to_half), NAMED("__truncdfhf2", double_to_half),
    NAMED("__truncsfbf2", float_to_bfloat), NAMED("__truncdfbf2", double_to_bfloat),
#endif
};
// clang-format on

weir_host_function *weir_find_host_function(const char *name) {
  for (size_t i = 0; i < WEIR_COUNT_OF(functions); i++)
    if (strcmp(functions[i].name, name) == 0) return functions[i].address;
  return NULL;
}
