// Right as it stands. `dive` needs more than the usual stack.
use std::collections::VecDeque;
use std::hint::black_box;

fn dive(depth: u32) -> u32 {
    let frame = black_box([0; 25]);
    if depth > 0 { dive(depth - 1) + black_box(&frame)[0] } else { 0 }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let map: Vec<_> = text.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols, mut best) = (map.len(), map[0].len(), dive(200_000));
    for start in 0..rows * cols {
        let mut seen = vec![false; rows * cols];
        let mut queue = VecDeque::from([(start / cols, start % cols, 0)]);
        while let Some((r, c, steps)) = queue.pop_front() {
            if r < rows && c < cols && map[r][c] == b'L' && !seen[r * cols + c] {
                seen[r * cols + c] = true;
                best = best.max(steps);
                let around = [(r + 1, c), (r.wrapping_sub(1), c), (r, c + 1), (r, c.wrapping_sub(1))];
                queue.extend(around.map(|(r, c)| (r, c, steps + 1)));
            }
        }
    }
    println!("{}", best);
}
