// IDA* that tries the moves in alphabetical order, so the first path that it finds is the smallest.
#include <cstdio>
#include <cstdlib>
#include <string>

const int SIDE = 3, CELLS = SIDE * SIDE;
const char LETTERS[] = "dlru";
const int STEP[] = {SIDE, -1, 1, -SIDE};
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
  for (int bound = estimate; !search(blank, -1, estimate, bound);) bound += 2;
  return true;
}

int main() {
  int cases;
  if (scanf("%d", &cases) != 1) return 1;
  for (int number = 1; number <= cases; number++) {
    char start[16], goal[16];
    if (scanf("%15s %15s", start, goal) != 2) return 1;
    for (int cell = 0; cell < CELLS; cell++) {
      tiles[cell] = start[cell] == 'X' ? 0 : start[cell] - '0';
      home[goal[cell] == 'X' ? 0 : goal[cell] - '0'] = cell;
    }
    solve();
    printf("Case %d: %d\n%s\n", number, (int)path.size(), path.c_str());
  }
}
