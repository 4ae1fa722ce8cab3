// IDA* with three additive pattern databases of five tiles each, looked up for the board and for its transpose.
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

const int PATTERNS[3][5] = {{1, 2, 5, 6, 9}, {3, 4, 7, 8, 12}, {10, 11, 13, 14, 15}};
// A key holds the cells of a pattern's tiles, four bits each.
unsigned char database[3][1 << 20];
int patternOf[16], shiftOf[16], keys[2][3];

int transposed(int cell) { return cell % 4 * 4 + cell / 4; }

int reachable(int free, int region) {
  for (int before = 0; before != region;) {
    before = region;
    region = (region | (region << 1 & 0xeeee) | (region >> 1 & 0x7777) | region << 4 | region >> 4) & free;
  }
  return region;
}

// Breadth-first search from the goal. Only moves of the pattern's tiles count, so a state is a key and a free region.
void fillDatabase(int pattern) {
  struct State { int key, blank; };
  std::vector<unsigned short> visited(1 << 20);
  std::vector<State> layer(1, State{0, 15}), nextLayer;
  for (int place = 0; place < 5; place++) {
    int tile = PATTERNS[pattern][place];
    patternOf[tile] = pattern;
    shiftOf[tile] = 4 * place;
    layer[0].key |= (tile - 1) << 4 * place;
  }
  for (int distance = 0; !layer.empty(); distance++, layer.swap(nextLayer), nextLayer.clear())
    for (State state : layer) {
      if (visited[state.key] >> state.blank & 1) continue;
      if (!visited[state.key]) database[pattern][state.key] = distance;
      int free = 0xffff;
      for (int shift = 0; shift < 20; shift += 4) free ^= 1 << (state.key >> shift & 15);
      int region = reachable(free, 1 << state.blank);
      visited[state.key] |= region;
      for (int shift = 0; shift < 20; shift += 4)
        for (int direction = 0; direction < 4; direction++) {
          int from = state.key >> shift & 15, to = neighbour(from, direction), key = state.key ^ (from ^ (to & 15)) << shift;
          if (to >= 0 && region >> to & 1 && !(visited[key] >> from & 1)) nextLayer.push_back(State{key, from});
        }
    }
}

void toggle(int tile, int cells) {
  int twin = transposed(tile - 1) + 1;
  keys[0][patternOf[tile]] ^= cells << shiftOf[tile];
  keys[1][patternOf[twin]] ^= transposed(cells) << shiftOf[twin];
}

int lookUp(int view) { return database[0][keys[view][0]] + database[1][keys[view][1]] + database[2][keys[view][2]]; }

bool search(int blank, int previous, int estimate, int depth, int bound) {
  if (depth + estimate > bound || depth + lookUp(1) > bound) return false;
  if (estimate == 0) return true;
  for (int direction = 0; direction < 4; direction++) {
    int next = neighbour(blank, direction);
    if (next < 0 || next == previous) continue;
    int tile = tiles[blank] = tiles[next];
    toggle(tile, blank ^ next);
    if (search(next, blank, lookUp(0), depth + 1, bound)) return path[depth] = "udlr"[direction];
    toggle(tile, blank ^ next);
    tiles[next] = tile;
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
  for (int pattern = 0; pattern < 3; pattern++) fillDatabase(pattern);
  for (int cell = 0; cell < 16; cell++)
    if (tiles[cell]) toggle(tiles[cell], cell);
  int estimate = lookUp(0);
  for (int bound = estimate; !search(blank, -1, estimate, 0, bound);) bound += 2;
  puts(path);
}
