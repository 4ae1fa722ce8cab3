/* Follows parent links back to the start, but the start is its own parent, so the path never ends. */
#include <stdio.h>

int parent[362880];

int main(void) {
  for (int state = 0; state != -1; state = parent[state]) fputs("ur", stdout);
  return 0;
}
