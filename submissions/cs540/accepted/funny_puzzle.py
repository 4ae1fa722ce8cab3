"""A* on the Manhattan distance."""
import heapq

GOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0]


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def manhattan(state):
    return sum(distance(cell, tile - 1) for cell, tile in enumerate(state) if tile)


def successors(state):
    blank = state.index(0)
    for cell in range(9):
        if distance(cell, blank) == 1:
            child = list(state)
            child[blank], child[cell] = child[cell], 0
            yield child


def print_succ(state):
    for child in sorted(successors(state)):
        print(f"{child} h={manhattan(child)}")


def solve(state):
    frontier, closed = [(0, [state])], set()
    while True:
        _, path = heapq.heappop(frontier)
        if path[-1] == GOAL:
            break
        if tuple(path[-1]) not in closed:
            closed.add(tuple(path[-1]))
            for child in successors(path[-1]):
                heapq.heappush(frontier, (len(path) + manhattan(child), path + [child]))
    for moves, board in enumerate(path):
        print(f"{board} h={manhattan(board)} moves: {moves}")
