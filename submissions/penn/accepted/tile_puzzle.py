"""Iterative deepening and A* on a board of any shape."""
import heapq
import itertools

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class TilePuzzle:
    def __init__(self, board):
        self.board = [list(row) for row in board]
        self.height, self.width = len(board), len(board[0])

    def get_board(self):
        return self.board

    def tiles(self):
        return tuple(tile for row in self.board for tile in row)

    def manhattan(self):
        return sum(
            abs(cell // self.width - (tile - 1) // self.width) + abs(cell % self.width - (tile - 1) % self.width)
            for cell, tile in enumerate(self.tiles())
            if tile
        )

    def is_solved(self):
        return self.manhattan() == 0

    def successors(self):
        row, column = divmod(self.tiles().index(0), self.width)
        for move, (down, right) in STEPS.items():
            if 0 <= row + down < self.height and 0 <= column + right < self.width:
                child = TilePuzzle(self.board)
                child.board[row][column] = self.board[row + down][column + right]
                child.board[row + down][column + right] = 0
                yield move, child

    def paths_of_length(self, length):
        if length == 0:
            if self.is_solved():
                yield []
            return
        for move, child in self.successors():
            for rest in child.paths_of_length(length - 1):
                yield [move] + rest

    def find_solutions_iddfs(self):
        for length in itertools.count():
            paths = list(self.paths_of_length(length))
            if paths:
                yield from paths
                return

    def find_solution_a_star(self):
        frontier, closed = [(0, [], self)], set()
        while frontier:
            _, path, puzzle = heapq.heappop(frontier)
            if puzzle.is_solved():
                return path
            if puzzle.tiles() not in closed:
                closed.add(puzzle.tiles())
                for move, child in puzzle.successors():
                    heapq.heappush(frontier, (len(path) + 1 + child.manhattan(), path + [move], child))
