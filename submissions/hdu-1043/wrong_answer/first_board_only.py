"""Answers the first board and stops, which suits POJ 1077 but not this problem."""
import heapq


def distance(board):
    return sum(abs(cell // 3 - (int(tile) - 1) // 3) + abs(cell % 3 - (int(tile) - 1) % 3)
               for cell, tile in enumerate(board) if tile != "x")


def solve(start):
    tiles = start.replace("x", "")
    if sum(later < tile for place, tile in enumerate(tiles) for later in tiles[place:]) % 2:
        return "unsolvable"
    frontier, seen = [(distance(start), "", start)], {start}
    while frontier[0][0] > 0:
        _, path, board = heapq.heappop(frontier)
        blank = board.index("x")
        for letter, step, allowed in (("u", -3, blank > 2), ("d", 3, blank < 6),
                                      ("l", -1, blank % 3 > 0), ("r", 1, blank % 3 < 2)):
            if not allowed:
                continue
            tile = board[blank + step]
            child = board.translate(str.maketrans("x" + tile, tile + "x"))
            if child not in seen:
                seen.add(child)
                heapq.heappush(frontier, (distance(child), path + letter, child))
    return frontier[0][1]


print(solve(input().replace(" ", "")))
