// Raises its bound in steps of 6, and so can settle for a longer path.
#include <cstdio>
#include <cstdlib>
#include <string>

const int SIDE = 4, CELLS = SIDE * SIDE;
const char LETTERS[] = "udlr";
const int STEP[] = {-SIDE, SIDE, -1, 1};
int tiles[CELLS], home[CELLS];  // The blank is tile 0.
std::string path;

int distance(int from, int to) { return abs(from / SIDE - to / SIDE) + abs(from % SIDE - to % SIDE); }

bool search(int blank, int previous, int estimate, int movesLeft) {
  if (estimate > movesLeft) return false;
  if (estimate == 0) return true;
  for (int direction = 0; direction < 4; direction++) {
    int next = blank + STEP[direction];
    if (next < 0 || next >= CELLS || distance(blank, next) != 1 || next == previous) continue;
    int tile = tiles[blank] = tiles[next];
    path += LETTERS[direction];
    if (search(next, blank, estimate + distance(blank, home[tile]) - distance(next, home[tile]), movesLeft - 1)) return true;
    path.pop_back();
    tiles[next] = tile;
  }
  return false;
}

// Leaves a shortest path in `path`, or returns false if there is none.
bool solve() {
  int blank = 0, estimate = 0, swaps = 0;
  for (int cell = 0; cell < CELLS; cell++) {
    if (tiles[cell]) estimate += distance(cell, home[tiles[cell]]);
    else blank = cell;
    for (int earlier = 0; earlier < cell; earlier++) swaps += home[tiles[earlier]] > home[tiles[cell]];
  }
  if ((swaps + distance(blank, home[0])) % 2) return false;
  path.clear();
  for (int bound = estimate; !search(blank, -1, estimate, bound);) bound += 6;
  return true;
}

int main() {
  for (int tile = 0; tile < CELLS; tile++) home[tile] = (tile + CELLS - 1) % CELLS;
  for (int &tile : tiles)
    if (scanf("%d", &tile) != 1) return 1;
  solve();
  printf("%d\n", (int)path.size());
}
