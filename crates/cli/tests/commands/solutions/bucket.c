/* Right for USACO, with the names of its files put together at run time. */
#include <stdio.h>
#include <stdlib.h>

void set_io(const char *name) {
    char path[32];
    sprintf(path, "%s%s", name, ".in");
    freopen(path, "r", stdin);
    sprintf(path, "%s%s", name, ".out");
    freopen(path, "w", stdout);
}

int main(void) {
    set_io("buckets");
    int row[128] = {0}, col[128] = {0};
    for (int at = 0; at < 100; at++) {
        char letter = 0;
        scanf(" %c", &letter);
        row[letter] = at / 10, col[letter] = at % 10;
    }
#define APART(a, b) (abs(row[a] - row[b]) + abs(col[a] - col[b]))
    int in_line = row['B'] == row['L'] || col['B'] == col['L'];
    int between = APART('B', 'R') + APART('R', 'L') == APART('B', 'L');
    printf("%d\n", APART('B', 'L') - 1 + 2 * (in_line && between));
}
