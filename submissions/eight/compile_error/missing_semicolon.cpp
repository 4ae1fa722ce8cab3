#include <cstdio>

int main() {
  std::puts("unsolvable")
}
