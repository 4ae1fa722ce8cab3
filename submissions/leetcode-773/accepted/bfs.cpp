// Breadth-first search.
class Solution {
 public:
  int slidingPuzzle(vector<vector<int>>& board) {
    const vector<vector<int>> adjacent = {{1, 3}, {0, 2, 4}, {1, 5}, {0, 4}, {1, 3, 5}, {2, 4}};
    string start;
    for (auto& row : board)
      for (int tile : row) start += char('0' + tile);
    map<string, int> depths = {{start, 0}};
    queue<string> open;
    for (open.push(start); !open.empty(); open.pop()) {
      string tiles = open.front();
      if (tiles == "123450") return depths[tiles];
      int blank = tiles.find('0');
      for (int cell : adjacent[blank]) {
        string child = tiles;
        swap(child[blank], child[cell]);
        if (depths.emplace(child, depths[tiles] + 1).second) open.push(child);
      }
    }
    return -1;
  }
};
