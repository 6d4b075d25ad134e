// square_main.c
#include <stdio.h>

float square(float x);

int main(void) { printf("%g %g %g\n", square(1.5F), square(-1.3F), square(0.1F)); }
