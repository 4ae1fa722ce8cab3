/* Iterative deepening with no heuristic and no parity test: right when it ends, but deep boards take far too long. */
#include <stdio.h>
#include <string.h>

static const int STEP[] = {-3, 3, -1, 1};
static char board[10], path[1000];

static int search(int blank, int previous, int depth, int bound) {
  if (depth == bound) return strcmp(board, "12345678x") == 0;
  for (int direction = 0; direction < 4; direction++) {
    int next = blank + STEP[direction];
    if (next < 0 || next > 8 || (direction > 1 && next / 3 != blank / 3) || next == previous) continue;
    board[blank] = board[next];
    board[next] = 'x';
    path[depth] = "udlr"[direction];
    if (search(next, blank, depth + 1, bound)) return 1;
    board[next] = board[blank];
    board[blank] = 'x';
  }
  return 0;
}

int main(void) {
  for (int cell = 0; cell < 9; cell++)
    if (scanf(" %c", &board[cell]) != 1) return 1;
  for (int bound = 0; !search(strchr(board, 'x') - board, -1, 0, bound);) bound++;
  puts(path);
  return 0;
}
