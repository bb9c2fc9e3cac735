/* Names every item of gridbench_octile. Add to it, and never change what it holds. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "gridbench.h"

/* A room with a pillar, a wall, and a lone cell. */
static const uint8_t CELLS[15] = {
    1, 1, 1, 0, 1,
    1, 1, 1, 0, 0,
    1, 0, 1, 0, 0,
};

int main(void) {
    gridbench_octile *map = gridbench_octile_new(CELLS, 3, 5);
    uint32_t turns[4], cells[5];
    for (int round = 0; round < 2; round++, gridbench_octile_prepare(map)) {
        assert(gridbench_octile_distance(map, 0, 6) == sqrt(2) && gridbench_octile_distance(map, 10, 12) == 4);
        assert(gridbench_octile_distance(map, 0, 4) == GRIDBENCH_NO_WAY);
        assert(gridbench_octile_distance(map, 0, 11) == -2 && gridbench_octile_distance(map, 15, 0) == -2);
        assert(gridbench_octile_path(map, 10, 12, turns, 4) == 4);
        assert(!memcmp(turns, (uint32_t[]){10, 5, 7, 12}, sizeof turns));
        assert(gridbench_octile_cells(map, 10, 12, cells, 5) == 5 && gridbench_octile_has_index(map) == round);
        assert(!memcmp(cells, (uint32_t[]){10, 5, 6, 7, 12}, sizeof cells));
        assert(gridbench_octile_cells(map, 0, 4, NULL, 0) == -1 && gridbench_octile_cells(map, 0, 1, NULL, 5) == -2);
        assert(gridbench_octile_path(map, 4, 4, turns, 1) == 1 && turns[0] == 4 && turns[1] == 5);
        assert(gridbench_octile_path(map, 0, 4, NULL, 0) == -1 && gridbench_octile_path(map, 3, 4, NULL, 0) == -2);
    }
    const size_t prepared = gridbench_octile_bytes(map);
    gridbench_octile_set_open(map, 11, 1);
    gridbench_octile_set_open(map, 15, 1);
    assert(gridbench_octile_distance(map, 10, 12) == 2 && gridbench_octile_bytes(map) < prepared);
    assert(!gridbench_octile_has_index(map) && !gridbench_octile_has_index(NULL));
    gridbench_octile_free(map);

    assert(!gridbench_octile_new(NULL, 3, 5) && !gridbench_octile_new(CELLS, 0, 5));
    assert(gridbench_octile_distance(NULL, 0, 0) == -2 && gridbench_octile_bytes(NULL) == 0);
    gridbench_octile_prepare(NULL);
    gridbench_octile_set_open(NULL, 0, 0);
    gridbench_octile_free(NULL);
    puts("eight ways in C passed");
}
