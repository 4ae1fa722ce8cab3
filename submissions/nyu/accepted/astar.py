"""A* on the Manhattan distance to the given goal. It asks for the names of its two files."""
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
path, costs, generated = search(numbers[:9], numbers[9:])
with open(input("Output file: "), "w") as output:
    print(text, "", len(path), generated, " ".join(path), " ".join(map(str, costs)), sep="\n", file=output)
