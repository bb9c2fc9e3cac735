// One run of l1-path-finder, as indexes.rs describes it. With no arguments, it prints its version.
const [file, , secondsToSearch] = process.argv.slice(1);
if (file === undefined) {
  require("ndarray");
  console.log(require("l1-path-finder/package.json").version);
} else {
  const [header, ...lines] = require("fs").readFileSync(file, "utf8").trimEnd().split("\n");
  const [rows, cols] = header.split(" ").map(Number);
  const cells = Int32Array.from(lines.slice(0, rows).join(""), (cell) => (cell === "#" ? 1 : 0));
  const walls = require("ndarray")(cells, [rows, cols]);
  const pairs = lines.slice(rows).map((line) => line.split(" ").map((word) => Number(word) - 1));

  // A short first pass warms the compiler up, and the second counts.
  let numbers;
  for (let pass = 0; pass < 2; pass++) {
    const start = process.hrtime.bigint();
    const planner = require("l1-path-finder")(walls);
    const prepared = process.hrtime.bigint();
    const distances = [];
    const end = performance.now() + secondsToSearch * (pass === 0 ? 250 : 1000);
    for (const pair of pairs) {
      distances.push(planner.search(pair[0], pair[1], pair[2], pair[3]));
      if (distances.length % 16 === 0 && performance.now() > end) break;
    }
    const times = [prepared - start, process.hrtime.bigint() - prepared].map(Number);
    numbers = [...times, ...distances.map((steps) => (Number.isFinite(steps) ? steps : -1))];
  }
  console.log(JSON.stringify(numbers));
}
