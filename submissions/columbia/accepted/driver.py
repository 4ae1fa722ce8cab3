"""One search loop with three frontiers: a queue, a stack and a heap ordered by the Manhattan distance."""
import heapq
import resource
import sys
import time
from collections import deque

GOAL = "012345678"
STEPS = {"Up": -3, "Down": 3, "Left": -1, "Right": 1}


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


MOVES = [
    [(move, cell + step) for move, step in STEPS.items() if 0 <= cell + step < 9 and distance(cell, cell + step) == 1]
    for cell in range(9)
]


def children(board):
    for move, cell in MOVES[board.index("0")]:
        tile = board[cell]
        yield move, board.replace("0", "_").replace(tile, "0").replace("_", tile)


def manhattan(board):
    return sum(distance(cell, int(tile)) for cell, tile in enumerate(board) if tile != "0")


def search(algorithm, start):
    """A node is (cost, depth, board, move, parent)."""
    is_astar = algorithm == "ast"
    frontier = deque() if algorithm == "bfs" else []
    frontier.append((0, 0, start, None, None))
    depths, expanded, deepest = {start: 0}, 0, 0
    while True:
        node = heapq.heappop(frontier) if is_astar else frontier.popleft() if algorithm == "bfs" else frontier.pop()
        _, depth, board, _, _ = node
        if board == GOAL:
            return node, expanded, deepest
        if depth > depths[board]:
            continue
        expanded += 1
        depth += 1
        for move, child in children(board):
            if child not in depths or (is_astar and depth < depths[child]):
                depths[child] = depth
                deepest = max(deepest, depth)
                if is_astar:
                    heapq.heappush(frontier, (depth + manhattan(child), depth, child, move, node))
                else:
                    frontier.append((depth, depth, child, move, node))


node, expanded, deepest = search(sys.argv[1], sys.argv[2].replace(",", ""))
path = []
while node[4]:
    path.append(node[3])
    node = node[4]
with open("output.txt", "w") as output:
    print("path_to_goal:", path[::-1], file=output)
    print("cost_of_path:", len(path), file=output)
    print("nodes_expanded:", expanded, file=output)
    print("search_depth:", len(path), file=output)
    print("max_search_depth:", deepest, file=output)
    print(f"running_time: {time.process_time():.8f}", file=output)
    print(f"max_ram_usage: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.8f}", file=output)
