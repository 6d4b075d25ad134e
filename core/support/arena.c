#include <weir/support.h>
