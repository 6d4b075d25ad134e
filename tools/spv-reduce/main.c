// spv-reduce. Its code is in the driver library, which knows every dialect.
#include <weir/internal/tool.h>

int main(int argc, char **argv) { return weir_reduce_main(argc, argv); }
