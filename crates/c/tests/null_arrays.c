/* An array that a call needs and that is NULL gives GRIDBENCH_CLOSED, on every kind of map. */
#include <assert.h>
#include <stdio.h>

#include "gridbench.h"

static const uint8_t CELLS[6] = {1, 1, 1, 1, 1, 1};

int main(void) {
    gridbench_map *map = gridbench_map_new(CELLS, 1, 6);
    gridbench_octile *octile = gridbench_octile_new(CELLS, 1, 6);
    gridbench_terrain *terrain = gridbench_terrain_new(CELLS, 1, 6, 1, 0, 0);
    const uint32_t first = 0;
    int32_t field[6] = {0, 1, 2, 3, 4, 5};

    /* With a capacity of 0, a path needs no array, and the call only counts its cells. */
    for (size_t capacity = 0; capacity <= 8; capacity += 8) {
        const int64_t cells = capacity ? GRIDBENCH_CLOSED : 6, turns = capacity ? GRIDBENCH_CLOSED : 2;
        assert(gridbench_path(map, 0, 5, NULL, capacity) == cells);
        assert(gridbench_octile_path(octile, 0, 5, NULL, capacity) == turns);
        assert(gridbench_terrain_path(terrain, 0, 5, NULL, capacity) == cells);
        assert(gridbench_terrain_path_to_closest(terrain, 0, 5, NULL, capacity) == cells);
        assert(gridbench_terrain_descend(terrain, field, 5, NULL, capacity) == cells);
    }

    assert(gridbench_field(map, NULL, 1, field) == GRIDBENCH_CLOSED);
    assert(gridbench_field(map, &first, 1, NULL) == GRIDBENCH_CLOSED);
    assert(gridbench_nearest(map, 0, NULL, 1, NULL) == GRIDBENCH_CLOSED);
    assert(gridbench_terrain_nearest(terrain, 0, NULL, 1, NULL) == GRIDBENCH_CLOSED);
    gridbench_distances(map, &first, NULL, 1, field);
    assert(field[0] == GRIDBENCH_CLOSED);

    gridbench_map_free(map);
    gridbench_octile_free(octile);
    gridbench_terrain_free(terrain);
    puts("NULL arrays in C passed");
}
