// IDA* with the Manhattan distance and linear conflicts. It manages all but the fully random boards.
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

// A line is a base-5 number: for each cell, where in this line its tile belongs, or 4 if it belongs elsewhere.
int conflictCost[625];

// Every tile outside a longest rising run must leave the line and come back.
void fillConflictCosts() {
  for (int line = 0; line < 625; line++) {
    int longestEndingAt[4] = {}, members = 0;
    for (int unit = 125; unit > 0; unit /= 5) {
      int place = line / unit % 5;
      if (place == 4) continue;
      members++;
      longestEndingAt[place] = 1 + *std::max_element(longestEndingAt, longestEndingAt + place + 1);
    }
    conflictCost[line] = 2 * (members - *std::max_element(longestEndingAt, longestEndingAt + 4));
  }
}

// By whether the line is a row, by line and by tile.
char digit[2][4][16];

int conflicts(bool isRow, int cell) {
  int index = isRow ? cell / 4 : cell % 4, line = 0;
  for (int place = 0; place < 4; place++) line = line * 5 + digit[isRow][index][tiles[isRow ? index * 4 + place : place * 4 + index]];
  return conflictCost[line];
}

bool search(int blank, int previous, int estimate, int depth, int bound) {
  if (depth + estimate > bound) return false;
  if (estimate == 0) return true;
  for (int direction = 0; direction < 4; direction++) {
    int next = neighbour(blank, direction);
    if (next < 0 || next == previous) continue;
    // Only the moved tile's own row or column can change.
    int tile = tiles[next], change = distanceHome(tile, blank) - distanceHome(tile, next) - conflicts(direction < 2, tile - 1);
    std::swap(tiles[blank], tiles[next]);
    bool found = search(next, blank, estimate + change + conflicts(direction < 2, tile - 1), depth + 1, bound);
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
  fillConflictCosts();
  for (int index = 0; index < 4; index++)
    for (int tile = 0; tile < 16; tile++) {
      digit[1][index][tile] = tile && (tile - 1) / 4 == index ? (tile - 1) % 4 : 4;
      digit[0][index][tile] = tile && (tile - 1) % 4 == index ? (tile - 1) / 4 : 4;
    }
  int estimate = 0;
  for (int cell = 0; cell < 16; cell++) estimate += tiles[cell] ? distanceHome(tiles[cell], cell) : 0;
  for (int index = 0; index < 4; index++) estimate += conflicts(true, index * 5) + conflicts(false, index * 5);
  for (int bound = estimate; !search(blank, -1, estimate, 0, bound);) bound += 2;
  puts(path);
}
