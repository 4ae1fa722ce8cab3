"""One best-first search, with the estimate that the menu chooses."""
import heapq

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
DEFAULT = (1, 2, 3, 4, 0, 6, 7, 5, 8)


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


ADJACENT = [[cell for cell in range(9) if distance(cell, blank) == 1] for blank in range(9)]
ESTIMATES = {
    "1": lambda board: 0,
    "2": lambda board: sum(tile != cell + 1 for cell, tile in enumerate(board) if tile),
    "3": lambda board: sum(distance(cell, tile - 1) for cell, tile in enumerate(board) if tile),
}


def search(start, estimate):
    frontier, closed, largest = [(0, 0, start)], set(), 1
    while True:
        _, depth, board = heapq.heappop(frontier)
        if board == GOAL:
            return depth, len(closed), largest
        if board in closed:
            continue
        closed.add(board)
        blank = board.index(0)
        for cell in ADJACENT[blank]:
            child = list(board)
            child[blank], child[cell] = child[cell], 0
            if tuple(child) not in closed:
                heapq.heappush(frontier, (depth + 1 + estimate(child), depth + 1, tuple(child)))
        largest = max(largest, len(frontier))


start = DEFAULT
if input("Type 1 for the built-in board, or 2 to give your own.\n").strip() == "2":
    print("Give three rows, with 0 for the blank.")
    start = tuple(int(tile) for _ in range(3) for tile in input().split())
choice = input("Type 1 for uniform cost, 2 for misplaced tiles or 3 for Manhattan.\n").strip()
depth, expanded, largest = search(start, ESTIMATES[choice])
print("Solution depth:", depth)
print("Nodes expanded:", expanded)
print("Largest queue:", largest)
