// Indexes its table by the board read as a base-9 number, which takes 9^9 entries where 9! would do.
#include <cstdio>
#include <vector>

int main() {
  std::vector<int> distance(387420489, -1);
  int index = 0;
  for (char symbol; scanf(" %c", &symbol) == 1;) index = index * 9 + (symbol == 'x' ? 0 : symbol - '0');
  printf("%d\n", distance[index]);
}
