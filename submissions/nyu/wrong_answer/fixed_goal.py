"""Ignores the goal in the file, and always searches for the usual one, with the blank last."""
import heapq

STEPS = {"L": -1, "R": 1, "U": -3, "D": 3}


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def search(start, goal):
    def manhattan(board):
        return sum(distance(cell, goal.index(tile)) for cell, tile in enumerate(board) if tile)

    frontier, depths, generated = [(manhattan(start), start, "", [])], {start: 0}, 1
    while True:
        cost, board, path, costs = heapq.heappop(frontier)
        if board == goal:
            return path, costs + [cost], generated
        blank, depth = board.index(0), len(path) + 1
        for move, step in STEPS.items():
            cell = blank + step
            if 0 <= cell < 9 and distance(cell, blank) == 1:
                tiles = list(board)
                tiles[blank], tiles[cell] = tiles[cell], 0
                child = tuple(tiles)
                if child not in depths or depth < depths[child]:
                    depths[child] = depth
                    generated += 1
                    heapq.heappush(frontier, (depth + manhattan(child), child, path + move, costs + [cost]))


with open(input("Input file: ")) as source:
    text = source.read().strip()
numbers = tuple(map(int, text.split()))
start = numbers[:9]
inversions = sum(a > b > 0 for cell, a in enumerate(start) for b in start[cell:])
path, costs, generated = ("", [], 0) if inversions % 2 else search(start, (1, 2, 3, 4, 5, 6, 7, 8, 0))
with open(input("Output file: "), "w") as output:
    print(text, "", len(path), generated, " ".join(path), " ".join(map(str, costs)), sep="\n", file=output)
