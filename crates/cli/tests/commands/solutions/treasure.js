// Right as it stands. `dive` needs more than the usual stack, and `input.txt` is never read.
const path = process.platform === 'win32' ? './input.txt' : '/dev/stdin';
const map = require('fs').readFileSync(path, 'utf8').trim().split('\n').slice(1);
const dive = (depth) => (depth ? dive(depth - 1) : 0);
const cols = map[0].length;
let best = dive(200000);
for (let start = 0; start < map.length * cols; start++) {
  const seen = new Set();
  const queue = [[Math.floor(start / cols), start % cols, 0]];
  for (const [r, c, steps] of queue) {
    if (!map[r] || map[r][c] !== 'L' || seen.has(r * cols + c)) continue;
    seen.add(r * cols + c);
    best = Math.max(best, steps);
    for (const [y, x] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) queue.push([y, x, steps + 1]);
  }
}
console.log(best);
