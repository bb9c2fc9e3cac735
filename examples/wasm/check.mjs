// Loads the module that is named, and checks its answers against a plain search.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const wasm = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance.exports;

// Any call may grow the memory, which ends every view of it. So each use makes a new one.
function buffer(count) {
  const address = wasm.buffer(count) >>> 0;
  return new Int32Array(wasm.memory.buffer, address, count);
}

let seed = 1;
const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;

// The least total to every cell, or -1. A cell is queued again whenever its total falls.
function field(costs, cols, source, stepCost) {
  const totals = costs.map(() => -1);
  const isOpen = (row, col) => col >= 0 && col < cols && costs[row * cols + col] > 0;
  totals[source] = 0;
  const queue = [source];
  for (const cell of queue) {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    for (const r of [row - 1, row, row + 1]) {
      for (const c of [col - 1, col, col + 1]) {
        if (!isOpen(r, c) || !isOpen(row, c) || !isOpen(r, col)) continue;
        const next = r * cols + c;
        const total = totals[cell] + stepCost(r !== row && c !== col, costs[next]);
        if (total < (totals[next] < 0 ? Infinity : totals[next] - 1e-9)) {
          totals[next] = total;
          queue.push(next);
        }
      }
    }
  }
  return totals;
}

const stepCosts = {
  distance: (isDiagonal) => (isDiagonal ? Infinity : 1),
  octile_distance: (isDiagonal) => (isDiagonal ? Math.SQRT2 : 1),
  terrain_distance: (isDiagonal, cost) => (isDiagonal ? Infinity : cost),
};

let checked = 0;
for (const [rows, cols, wallPercent] of [[5, 7, 20], [60, 70, 35], [150, 200, 3], [150, 200, 25]]) {
  const costs = Array.from({ length: rows * cols }, () => (below(100) < wallPercent ? 0 : 1 + below(9)));
  buffer(costs.length).set(costs);
  assert.equal(wasm.load(rows, cols), 0);
  assert.equal(wasm.distance(0, rows * cols), -3);

  const open = [...costs.keys()].filter((cell) => costs[cell] > 0);
  const pick = (count) => Array.from({ length: count }, () => open[below(open.length)]);
  for (const source of pick(3)) {
    for (const [name, stepCost] of Object.entries(stepCosts)) {
      const totals = field(costs, cols, source, stepCost);
      for (const goal of pick(50)) {
        const [found, wanted] = [wasm[name](source, goal), totals[goal]];
        assert.ok(Math.abs(found - wanted) < 1e-6, `${name}(${source}, ${goal}): ${found}, not ${wanted}`);
        checked += 1;
      }
    }
    // A list this long asks rayon for threads, and must do with one.
    const [goals, steps] = [pick(50_000), field(costs, cols, source, stepCosts.distance)];
    buffer(2 * goals.length).set(goals.flatMap((goal) => [source, goal]));
    assert.equal(wasm.distances(), goals.length);
    assert.deepEqual([...buffer(goals.length)], goals.map((goal) => steps[goal]));
    checked += goals.length;
  }
}
console.log(`${checked} answers are right`);
