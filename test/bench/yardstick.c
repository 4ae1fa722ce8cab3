/* Y, the unit of solver timings: the seconds for two million loads, each dependent on the last, across 512 MiB. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SLOTS = 1 << 27, LOADS = 2000000 };

int main(void) {
  volatile uint32_t *successor = calloc(SLOTS, sizeof(uint32_t));
  /* A full-period linear congruential step, so the chain never repeats. */
  for (uint32_t slot = 0; slot < SLOTS; slot++) successor[slot] = (1664525u * slot + 1013904223u) % SLOTS;
  clock_t before = clock();
  for (uint32_t left = LOADS, slot = 0; left > 0; left--) slot = successor[slot];
  printf("%.4f\n", (clock() - before) / (double)CLOCKS_PER_SEC);
  return 0;
}
