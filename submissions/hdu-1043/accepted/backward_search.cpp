// Breadth-first search backwards from the goal, once. Every board is then answered by following the table.
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

typedef unsigned long long Board;  // Four bits a cell, with 0 for the blank.
const Board GOAL = 0x087654321;
const int STEP[] = {-3, 3, -1, 1};

// One more than the move that leads towards the goal, or 0 for a board that was never reached.
char towardsGoal[362880];

int tileAt(Board board, int cell) { return board >> 4 * cell & 15; }

int rankOf(Board board) {
  int rank = 0, used = 0;
  for (int cell = 0; cell < 9; cell++) {
    int bit = 1 << tileAt(board, cell);
    rank = rank * (9 - cell) + __builtin_popcount(~used & (bit - 1));
    used |= bit;
  }
  return rank;
}

// The same board if the move is not possible.
Board moved(Board board, int direction) {
  int blank = 0;
  while (tileAt(board, blank)) blank++;
  int next = blank + STEP[direction];
  if (next < 0 || next > 8 || (direction > 1 && next / 3 != blank / 3)) return board;
  Board tile = tileAt(board, next);
  return board + (tile << 4 * blank) - (tile << 4 * next);
}

void fillTable() {
  std::vector<Board> queue(1, GOAL);
  towardsGoal[rankOf(GOAL)] = 1;
  for (size_t head = 0; head < queue.size(); head++)
    for (int direction = 0; direction < 4; direction++) {
      Board next = moved(queue[head], direction);
      char &entry = towardsGoal[rankOf(next)];
      if (entry) continue;
      entry = (direction ^ 1) + 1;
      queue.push_back(next);
    }
}

bool readBoard(Board &board) {
  board = 0;
  for (int cell = 0; cell < 9; cell++) {
    char symbol;
    if (scanf(" %c", &symbol) != 1) return false;
    if (symbol != 'x') board |= Board(symbol - '0') << 4 * cell;
  }
  return true;
}

std::string solve(Board board) {
  if (!towardsGoal[rankOf(board)]) return "unsolvable";
  std::string path;
  while (board != GOAL) {
    int direction = towardsGoal[rankOf(board)] - 1;
    path += "udlr"[direction];
    board = moved(board, direction);
  }
  return path;
}

int main() {
  fillTable();
  for (Board board; readBoard(board);) puts(solve(board).c_str());
}
