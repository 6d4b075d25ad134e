// Prints the most GFLOP/s that one core reaches on independent f32 multiply-adds in registers.
// Compile it with -O2 -march=native -ffp-contract=fast.
#include <stdio.h>
#include <time.h>

#if defined(__AVX512F__)
enum { LANES = 16 };
#elif defined(__AVX__)
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif
// More chains than latency times pipes, and few enough for 16 registers.
enum { CHAINS = 12, STEPS = 1 << 21, TRIALS = 25 };
typedef float vector __attribute__((vector_size(LANES * sizeof(float))));

static volatile vector opaque;

static double seconds(void) {
  struct timespec now;
  (void)timespec_get(&now, TIME_UTC);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double trial(void) {
  vector chains[CHAINS], factor = opaque, addend = opaque;
#pragma GCC unroll 12
  for (int i = 0; i < CHAINS; i++) chains[i] = opaque;
  double start = seconds();
  for (int step = 0; step < STEPS; step++) {
#pragma GCC unroll 12
    for (int i = 0; i < CHAINS; i++) chains[i] = chains[i] * factor + addend;
  }
#pragma GCC unroll 12
  for (int i = 0; i < CHAINS; i++) opaque = chains[i];
  return 2e-9 * LANES * CHAINS * STEPS / (seconds() - start);
}

int main(void) {
  double best = 0;
  for (int i = 0; i < TRIALS; i++) {
    double rate = trial();
    if (rate > best) best = rate;
  }
  printf("%.1f\n", best);
  return 0;
}
