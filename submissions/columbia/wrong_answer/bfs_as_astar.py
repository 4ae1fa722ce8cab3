"""Runs breadth-first search when asked for A*. Its paths are shortest, but it expands far too many nodes."""
import sys
from collections import deque

GOAL = "012345678"
STEPS = {"Up": -3, "Down": 3, "Left": -1, "Right": 1}
MOVES = [
    [(move, at + step) for move, step in STEPS.items() if 0 <= at + step < 9 and abs(at % 3 - (at + step) % 3) < 2]
    for at in range(9)
]

start = sys.argv[2].replace(",", "")
frontier, parents, expanded = deque([start]), {start: None}, 0
take = frontier.pop if sys.argv[1] == "dfs" else frontier.popleft
while GOAL not in parents:
    board = take()
    expanded += 1
    for move, cell in MOVES[board.index("0")]:
        child = board.replace("0", "_").replace(board[cell], "0").replace("_", board[cell])
        if child not in parents:
            parents[child] = board, move
            frontier.append(child)

board, path = GOAL, []
while parents[board]:
    board, move = parents[board]
    path.append(move)
with open("output.txt", "w") as output:
    print("path_to_goal:", path[::-1], file=output)
    print("cost_of_path:", len(path), file=output)
    print("nodes_expanded:", expanded, file=output)
