/* Names the edits and the index of gridbench_map. Add to it, and never change what it holds. */
#include <assert.h>
#include <stdio.h>

#include "gridbench.h"

/* Two rooms. Cell 1 and cell 7 are doors that are shut. */
static const uint8_t CELLS[9] = {
    1, 0, 1,
    1, 0, 1,
    1, 0, 1,
};

int main(void) {
    gridbench_map *map = gridbench_map_new(CELLS, 3, 3);
    assert(gridbench_distance(map, 0, 2) == GRIDBENCH_NO_WAY && !gridbench_map_has_index(map));
    gridbench_map_set_open(map, 7, 1);
    assert(gridbench_distance(map, 0, 2) == 6 && gridbench_path(map, 0, 2, NULL, 0) == 7);

    gridbench_map_prepare(map);
    gridbench_map_set_open(map, 7, 2);
    gridbench_map_set_open(map, 9, 1);
    assert(gridbench_map_has_index(map) && gridbench_distance(map, 0, 2) == 6);

    gridbench_toward *before = gridbench_toward_new(map, 2);
    gridbench_map_set_open(map, 1, 1);
    assert(!gridbench_map_has_index(map) && gridbench_distance(map, 0, 2) == 2);
    assert(gridbench_toward_distance(before, 0) == 6 && gridbench_toward_distance(before, 1) == -2);
    gridbench_toward_free(before);

    gridbench_map_set_open(map, 1, 0);
    for (int asked = 0; asked < 1000; asked++) assert(gridbench_distance(map, 0, 2) == 6);
    assert(gridbench_map_has_index(map));
    gridbench_map_free(map);

    gridbench_map_set_open(NULL, 0, 1);
    gridbench_map_prepare(NULL);
    assert(!gridbench_map_has_index(NULL));
    puts("editing in C passed");
}
