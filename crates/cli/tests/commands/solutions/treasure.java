// Right as it stands. `dive` needs more than the usual stack. The class is not named as the file is.
package boj.week_3;

import java.util.*;

public class BOJ_2589_보물섬 {
    static int dive(int depth) {
        return depth > 0 ? dive(depth - 1) : 0;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), cols = in.nextInt(), best = dive(200000);
        int[] step = {0, 1, 0, -1, 0};
        char[][] map = new char[rows][];
        for (int r = 0; r < rows; r++) map[r] = in.next().toCharArray();
        for (int start = 0; start < rows * cols; start++) {
            boolean[][] seen = new boolean[rows][cols];
            Queue<int[]> next = new ArrayDeque<>();
            next.add(new int[] {start / cols, start % cols, 0});
            while (!next.isEmpty()) {
                int[] at = next.poll();
                int r = at[0], c = at[1];
                if (r < 0 || c < 0 || r >= rows || c >= cols || map[r][c] != 'L' || seen[r][c]) continue;
                seen[r][c] = true;
                best = Math.max(best, at[2]);
                for (int d = 0; d < 4; d++) next.add(new int[] {r + step[d], c + step[d + 1], at[2] + 1});
            }
        }
        System.out.println(best);
    }
}
