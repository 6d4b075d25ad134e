// Conversion between double and the bits of narrower floating-point formats.
#include <math.h>
#include <weir/internal/float_format.h>
#include <weir/internal/ir.h>

typedef enum special_values {
  IEEE,                 // The highest exponent holds infinities and NaNs.
  NAN_IS_ALL_ONES,      // No infinity.
  NAN_IS_NEGATIVE_ZERO, // No infinity.
  ALL_FINITE,
  POWERS_OF_TWO, // No sign, no zero; all ones is NaN.
} special_values;

typedef struct format_layout {
  const char *name;
  int width, fraction_bits, bias;
  special_values specials;
} format_layout;

static const format_layout layouts[] = {
    [WEIR_F16] = {"f16", 16, 10, 15, IEEE},
    [WEIR_F32] = {"f32", 32, 23, 127, IEEE},
    [WEIR_F64] = {"f64", 64, 52, 1023, IEEE},
    [WEIR_BF16] = {"bf16", 16, 7, 127, IEEE},
    [WEIR_F8E4M3FN] = {"f8E4M3FN", 8, 3, 7, NAN_IS_ALL_ONES},
    [WEIR_F8E5M2] = {"f8E5M2", 8, 2, 15, IEEE},
    {"tf32", 19, 10, 127, IEEE},
    {"f8E4M3", 8, 3, 7, IEEE},
    {"f8E3M4", 8, 4, 3, IEEE},
    {"f8E5M2FNUZ", 8, 2, 16, NAN_IS_NEGATIVE_ZERO},
    {"f8E4M3FNUZ", 8, 3, 8, NAN_IS_NEGATIVE_ZERO},
    {"f8E4M3B11FNUZ", 8, 3, 11, NAN_IS_NEGATIVE_ZERO},
    {"f8E8M0FNU", 8, 0, 127, POWERS_OF_TWO},
    {"f6E2M3FN", 6, 3, 1, ALL_FINITE},
    {"f6E3M2FN", 6, 2, 3, ALL_FINITE},
    {"f4E2M1FN", 4, 1, 1, ALL_FINITE},
    {"f80", 80, 63, 16383, IEEE},
    {"f128", 128, 112, 16383, IEEE},
};

const char *weir_float_format_name(weir_float_format format) {
  return (size_t)format < WEIR_COUNT_OF(layouts) ? layouts[format].name : NULL;
}

unsigned weir_float_format_width(weir_float_format format) {
  return (size_t)format < WEIR_COUNT_OF(layouts) ? (unsigned)layouts[format].width : 0;
}

static uint64_t sign_bit(const format_layout *f) { return UINT64_C(1) << (f->width - 1); }

static uint64_t top_exponent(const format_layout *f) {
  return (sign_bit(f) - 1) >> f->fraction_bits << f->fraction_bits;
}

// Exponent and fraction of a finite, non-negative value, with no upper limit. A fraction that
// rounds up carries into the exponent by itself.
static uint64_t magnitude_bits(const format_layout *f, double value) {
  int exponent = value == 0 ? 1 - f->bias : WEIR_MAX(ilogb(value), 1 - f->bias);
  // Every step is exact, so the caller's rounding mode has no say.
  double whole, rest = modf(ldexp(value, f->fraction_bits - exponent), &whole);
  uint64_t significand = (uint64_t)whole;
  significand += rest > 0.5 || (rest == 0.5 && significand % 2);
  return ((uint64_t)(exponent + f->bias - 1) << f->fraction_bits) + significand;
}

static uint64_t power_of_two_bits(const format_layout *f, double value) {
  if (!isgreater(value, 0) || isinf(value)) return 0xff;
  int exponent = ilogb(value);
  exponent += ldexp(value, -exponent) >= 1.5;
  return (uint64_t)WEIR_MIN(WEIR_MAX(exponent + f->bias, 0), 0xff);
}

uint64_t weir_float_to_bits(weir_float_format format, double value) {
  const format_layout *f = &layouts[format];
  if (f->width >= 64) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
  }
  uint64_t sign = signbit(value) ? sign_bit(f) : 0, all_ones = sign_bit(f) - 1;
  uint64_t magnitude = isfinite(value) ? magnitude_bits(f, fabs(value)) : UINT64_MAX;
  switch (f->specials) {
  case IEEE:
    if (isnan(value)) return sign | top_exponent(f) | UINT64_C(1) << (f->fraction_bits - 1);
    return sign | WEIR_MIN(magnitude, top_exponent(f));
  case NAN_IS_NEGATIVE_ZERO:
    return magnitude > all_ones ? sign_bit(f) : magnitude ? sign | magnitude : 0;
  case POWERS_OF_TWO: return power_of_two_bits(f, value);
  default: return sign | WEIR_MIN(magnitude, all_ones);
  }
}

double weir_float_from_bits(weir_float_format format, uint64_t bits) {
  const format_layout *f = &layouts[format];
  if (f->width >= 64) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
  }
  if (f->specials == POWERS_OF_TWO)
    return (bits & 0xff) == 0xff ? NAN : ldexp(1, (int)(bits & 0xff) - f->bias);

  uint64_t magnitude = bits & (sign_bit(f) - 1), one = UINT64_C(1) << f->fraction_bits;
  double sign = bits & sign_bit(f) ? -1 : 1;
  if (f->specials == IEEE && magnitude >= top_exponent(f))
    return copysign(magnitude == top_exponent(f) ? INFINITY : NAN, sign);
  if (f->specials == NAN_IS_ALL_ONES && magnitude == sign_bit(f) - 1) return copysign(NAN, sign);
  if (f->specials == NAN_IS_NEGATIVE_ZERO && sign < 0 && magnitude == 0) return NAN;

  int exponent = (int)(magnitude >> f->fraction_bits);
  uint64_t significand = exponent ? one | (magnitude & (one - 1)) : magnitude;
  return sign * ldexp((double)significand, WEIR_MAX(exponent, 1) - f->bias - f->fraction_bits);
}

weir_float_limits weir_float_limits_of(const weir_type *type) {
  weir_float_format format = weir_float_type_format(weir_element_type(type));
  const format_layout *f = &layouts[format];
  uint64_t largest = f->specials == IEEE ? top_exponent(f) - 1
                                         : sign_bit(f) - 1 - (f->specials == NAN_IS_ALL_ONES);
  return (weir_float_limits){f->fraction_bits, f->bias, ldexp(1, 1 - f->bias),
                             weir_float_from_bits(format, largest)};
}
