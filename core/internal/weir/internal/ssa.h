// SSA construction is public.
#include <weir/ssa.h>
