"""Breadth-first search from both ends."""
import sys

GOAL = "123804765"


def neighbours(board):
    blank = board.index("0")
    for step, allowed in ((-3, blank > 2), (3, blank < 6), (-1, blank % 3 > 0), (1, blank % 3 < 2)):
        if allowed:
            tile = board[blank + step]
            yield board.replace("0", "_").replace(tile, "0").replace("_", tile)


start = "".join(sys.stdin.read().split())
near, far, seen, moves = {start}, {GOAL}, set(), 0
while near.isdisjoint(far):
    seen |= near
    near, far = far, {child for board in near for child in neighbours(board)} - seen
    moves += 1
print(moves)
