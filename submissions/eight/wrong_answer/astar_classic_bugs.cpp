// A* with two classic mistakes, each marked BUG: its hash collides, and its duplicate test is inverted.
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <string>
#include <vector>

const int STATES = 362880;
const int ROW_STEP[] = {-1, 1, 0, 0}, COLUMN_STEP[] = {0, 0, -1, 1};

struct Node {
  char tiles[9];
  int blank, depth, estimate;
  std::string path;
  // The queue's top has the lowest estimate, and among those the greatest depth.
  bool operator<(const Node &other) const {
    return estimate != other.estimate ? estimate > other.estimate : depth < other.depth;
  }
};

// BUG: these should be the factorials from 8! down. With 5,040 twice, different boards get one number.
const int WEIGHT[] = {5040, 5040, 720, 120, 24, 6, 2, 1, 1};

int rankOf(const char *tiles) {
  int rank = 0;
  for (int i = 0; i < 9; i++) {
    int smaller = 0;
    for (int j = i + 1; j < 9; j++) smaller += tiles[j] < tiles[i];
    rank += smaller * WEIGHT[i];
  }
  return rank;
}

int manhattan(const char *tiles) {
  int sum = 0;
  for (int cell = 0; cell < 9; cell++)
    if (tiles[cell]) sum += abs(cell / 3 - (tiles[cell] - 1) / 3) + abs(cell % 3 - (tiles[cell] - 1) % 3);
  return sum;
}

bool isSolvable(const char *tiles) {
  int inversions = 0;
  for (int i = 0; i < 9; i++)
    for (int j = i + 1; j < 9; j++) inversions += tiles[j] && tiles[j] < tiles[i];
  return inversions % 2 == 0;
}

// One more than the best depth at which each board was reached, or 0.
int reached[STATES];

Node moved(Node node, int direction) {
  int next = node.blank + 3 * ROW_STEP[direction] + COLUMN_STEP[direction];
  std::swap(node.tiles[node.blank], node.tiles[next]);
  node.blank = next;
  return node;
}

std::string solve(Node start) {
  std::priority_queue<Node> open;
  start.estimate = manhattan(start.tiles);
  reached[rankOf(start.tiles)] = 1;
  open.push(start);
  while (!open.empty() && open.top().estimate > open.top().depth) {
    Node node = open.top();
    open.pop();
    for (int direction = 0; direction < 4; direction++) {
      int row = node.blank / 3 + ROW_STEP[direction], column = node.blank % 3 + COLUMN_STEP[direction];
      if (row < 0 || row > 2 || column < 0 || column > 2) continue;
      Node child = moved(node, direction);
      child.depth++;
      int rank = rankOf(child.tiles);
      // BUG: this keeps the longer of two ways to a board, and drops the shorter.
      if (reached[rank] && reached[rank] >= child.depth + 1) continue;
      reached[rank] = child.depth + 1;
      child.path += "udlr"[direction];
      child.estimate = child.depth + manhattan(child.tiles);
      open.push(child);
    }
  }
  return open.empty() ? "unsolvable" : open.top().path;
}

int main() {
  Node start = {};
  for (int cell = 0; cell < 9; cell++) {
    char symbol;
    if (scanf(" %c", &symbol) != 1) return 1;
    if (symbol == 'x') start.blank = cell;
    else start.tiles[cell] = symbol - '0';
  }
  puts(isSolvable(start.tiles) ? solve(start).c_str() : "unsolvable");
}
