// IDA* with the Manhattan distance. It manages the easy and medium groups.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// The blank is 0. Tile t belongs on cell t - 1.
int tiles[16];
char path[100];
const int STEP[] = {-4, 4, -1, 1};

int neighbour(int cell, int direction) {
  int next = cell + STEP[direction];
  return next < 0 || next > 15 || (direction > 1 && next / 4 != cell / 4) ? -1 : next;
}

int distanceHome(int tile, int cell) { return abs((tile - 1) / 4 - cell / 4) + abs((tile - 1) % 4 - cell % 4); }

bool search(int blank, int previous, int estimate, int depth, int bound) {
  if (depth + estimate > bound) return false;
  if (estimate == 0) return true;
  for (int direction = 0; direction < 4; direction++) {
    int next = neighbour(blank, direction);
    if (next < 0 || next == previous) continue;
    int tile = tiles[next];
    std::swap(tiles[blank], tiles[next]);
    bool found = search(next, blank, estimate + distanceHome(tile, blank) - distanceHome(tile, next), depth + 1, bound);
    std::swap(tiles[blank], tiles[next]);
    if (found) return path[depth] = "udlr"[direction];
  }
  return false;
}

int main() {
  int blank = 0, parity = 0;
  for (int cell = 0; cell < 16; cell++) {
    char word[8];
    if (scanf("%7s", word) != 1) return 1;
    tiles[cell] = atoi(word);
    if (!tiles[cell]) blank = cell;
    for (int earlier = 0; earlier < cell; earlier++) parity += tiles[cell] && tiles[earlier] > tiles[cell];
  }
  if ((parity + blank / 4) % 2 == 0) {
    puts("unsolvable");
    return 0;
  }
  int estimate = 0;
  for (int cell = 0; cell < 16; cell++) estimate += tiles[cell] ? distanceHome(tiles[cell], cell) : 0;
  for (int bound = estimate; !search(blank, -1, estimate, 0, bound);) bound += 2;
  puts(path);
}
