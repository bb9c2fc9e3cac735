/* Names the paths, lists, fields and tables of gridbench_map. Add to it, and never change what it holds. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "gridbench.h"

/* A ring of eight cells around a pillar, a wall, and a lone cell. */
static const uint8_t CELLS[15] = {
    1, 1, 1, 0, 1,
    1, 0, 1, 0, 0,
    1, 1, 1, 0, 0,
};

int main(void) {
    gridbench_map *map = gridbench_map_new(CELLS, 3, 5);
    uint32_t cells[4] = {9, 9, 9, 9};
    assert(gridbench_path(map, 5, 1, cells, 2) == 3 && !memcmp(cells, (uint32_t[]){5, 0, 9, 9}, sizeof cells));
    assert(gridbench_path(map, 0, 12, NULL, 0) == 5 && gridbench_path(map, 0, 4, cells, 4) == -1);
    assert(gridbench_path(map, 0, 6, cells, 4) == -2 && gridbench_path(NULL, 0, 0, cells, 4) == -2);

    int32_t steps[15];
    gridbench_distances(map, (uint32_t[]){0, 0, 6}, (uint32_t[]){12, 4, 0}, 3, steps);
    assert(steps[0] == 4 && steps[1] == -1 && steps[2] == -2);
    gridbench_distances(map, NULL, cells, 1, steps);
    assert(steps[0] == -2);

    const int32_t field[15] = {0, 1, 2, -1, -1, 1, -1, 1, -1, -1, 2, 1, 0, -1, -1};
    assert(gridbench_field(map, (uint32_t[]){0, 12}, 2, steps) == 0 && !memcmp(steps, field, sizeof field));
    assert(gridbench_field(map, (uint32_t[]){6}, 1, steps) == -2 && !memcmp(steps, field, sizeof field));

    assert(gridbench_nearest(map, 5, (uint32_t[]){11, 4, 1}, 3, steps) == 2 && steps[0] == 2);
    assert(gridbench_nearest(map, 5, (uint32_t[]){4}, 1, NULL) == -1);
    assert(gridbench_nearest(map, 5, NULL, 0, NULL) == -1 && gridbench_nearest(map, 6, cells, 1, NULL) == -2);

    gridbench_toward *toward = gridbench_toward_new(map, 2);
    for (uint32_t cell = 0; cell < 40; cell++)
        assert(gridbench_toward_distance(toward, cell) == gridbench_distance(map, cell, 2));
    assert(gridbench_toward_distance(toward, UINT32_MAX) == -2 && gridbench_toward_distance(NULL, 0) == -2);
    assert(!gridbench_toward_new(map, 6) && !gridbench_toward_new(map, 15) && !gridbench_toward_new(NULL, 0));
    gridbench_toward_free(toward);
    gridbench_toward_free(NULL);
    gridbench_map_free(map);
    puts("planning in C passed");
}
