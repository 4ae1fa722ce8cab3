# Breadth-first search.
class Solution:
    def slidingPuzzle(self, board: List[List[int]]) -> int:
        adjacent = [[1, 3], [0, 2, 4], [1, 5], [0, 4], [1, 3, 5], [2, 4]]
        start = tuple(board[0] + board[1])
        queue, seen = deque([(start, 0)]), {start}
        while queue:
            tiles, depth = queue.popleft()
            if tiles == (1, 2, 3, 4, 5, 0):
                return depth
            blank = tiles.index(0)
            for cell in adjacent[blank]:
                child = list(tiles)
                child[blank], child[cell] = child[cell], 0
                if tuple(child) not in seen:
                    seen.add(tuple(child))
                    queue.append((tuple(child), depth + 1))
        return -1
