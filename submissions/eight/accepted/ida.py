"""IDA* with the Manhattan distance."""

STEPS = (("u", -1, 0), ("d", 1, 0), ("l", 0, -1), ("r", 0, 1))
MOVES = [
    [(letter, cell + 3 * down + right) for letter, down, right in STEPS
     if 0 <= cell // 3 + down < 3 and 0 <= cell % 3 + right < 3]
    for cell in range(9)
]
DISTANCE = [
    [abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3) if tile else 0 for cell in range(9)]
    for tile in range(9)
]


def search(tiles, blank, previous, distance, moves_left):
    if distance == 0:
        return ""
    for letter, cell in MOVES[blank]:
        tile = tiles[cell]
        after = distance + DISTANCE[tile][blank] - DISTANCE[tile][cell]
        if cell == previous or after >= moves_left:
            continue
        tiles[blank], tiles[cell] = tile, 0
        rest = search(tiles, cell, blank, after, moves_left - 1)
        tiles[blank], tiles[cell] = 0, tile
        if rest is not None:
            return letter + rest
    return None


def solve(tiles):
    if sum(0 < later < tile for cell, tile in enumerate(tiles) for later in tiles[cell:]) % 2:
        return "unsolvable"
    bound = distance = sum(DISTANCE[tile][cell] for cell, tile in enumerate(tiles))
    while (path := search(tiles, tiles.index(0), -1, distance, bound)) is None:
        bound += 2
    return path


print(solve([0 if word == "x" else int(word) for word in input().split()]))
