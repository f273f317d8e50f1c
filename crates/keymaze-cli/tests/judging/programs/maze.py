"""A contestant's solution."""
import heapq
import sys

rows, cols, *lines = open(0).read().split()
cols, grid = int(cols), list("".join(lines))
start = grid.index("S") * 16
came, waiting = {start: None}, [(0, start)]
while waiting:
    cost, state = heapq.heappop(waiting)
    here, held = divmod(state, 16)
    if grid[here] == "E":
        print(cost)
        if "--put" in sys.argv:
            while (state := came[state]) != start:
                grid[state // 16] = "*"
            for first in range(0, len(grid), cols):
                print("".join(grid[first : first + cols]))
        break
    for cell in here + cols, here - cols, here + 1, here - 1:
        symbol = grid[cell]
        if symbol == "#" or symbol in "ABCD" and not held >> "ABCD".index(symbol) & 1:
            continue
        after = cell * 16 + (held | 1 << "abcd".index(symbol) if symbol in "abcd" else held)
        if after not in came:
            came[after] = state
            heapq.heappush(waiting, (cost + (3 if symbol == "~" else 1), after))
else:
    print(-1)
