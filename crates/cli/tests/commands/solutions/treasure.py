# Right as it stands. Like many, it prefers a local input.txt, which a judge does not have.
import os
import sys
from collections import deque

if os.path.exists("input.txt"):
    sys.stdin = open("input.txt")
rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
best = 0
for start in [(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == 'L']:
    seen, queue = {start: 0}, deque([start])
    while queue:
        r, c = queue.popleft()
        best = max(best, seen[r, c])
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < rows and 0 <= x < cols and grid[y][x] == 'L' and (y, x) not in seen:
                seen[y, x] = seen[r, c] + 1
                queue.append((y, x))
print(best)
