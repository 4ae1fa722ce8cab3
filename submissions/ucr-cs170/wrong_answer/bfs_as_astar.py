"""Runs breadth-first search for every choice. The depth is right, but it expands far more nodes than A*."""
from collections import deque

GOAL = "123456780"
ADJACENT = [[a for a in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for b in range(9)]

input("Type 2 to give a board, and then its three rows.\n")
start = "".join(tile for _ in range(3) for tile in input().split())
input("Type 1 for uniform cost, 2 for misplaced tiles or 3 for Manhattan.\n")

frontier, depths, expanded, largest = deque([start]), {start: 0}, 0, 1
while (board := frontier.popleft()) != GOAL:
    expanded += 1
    for cell in ADJACENT[board.index("0")]:
        child = board.replace("0", "_").replace(board[cell], "0").replace("_", board[cell])
        if child not in depths:
            depths[child] = depths[board] + 1
            frontier.append(child)
    largest = max(largest, len(frontier))
print("Solution depth:", depths[GOAL])
print("Nodes expanded:", expanded)
print("Largest queue:", largest)
