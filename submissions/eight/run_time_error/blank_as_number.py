"""Reads every tile as a number, but the blank is an x."""
tiles = [int(word) for word in input().split()]
print(tiles)
