// The floating-point formats that text can name.
#ifndef WEIR_SUPPORT_FLOAT_FORMAT_H
#define WEIR_SUPPORT_FLOAT_FORMAT_H

#include <weir/builtin.h>

unsigned weir_float_format_width(weir_float_format format);

#endif
