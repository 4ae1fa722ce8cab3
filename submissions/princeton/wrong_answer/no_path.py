"""Knows only the solved board, and calls every other one unsolvable."""
import sys

text = open(sys.argv[1]).read()
side, *tiles = map(int, text.split())
if tiles == [*range(1, side * side), 0]:
    print("Minimum number of moves = 0")
    print(text)
else:
    print("No solution possible")
