/* Names every item of gridbench_terrain. Add to it, and never change what it holds. */
#include <assert.h>
#include <string.h>

#include "gridbench.h"

#define SAME(found, ...) (memcmp(found, (int32_t[]){__VA_ARGS__}, sizeof (int32_t[]){__VA_ARGS__}) == 0)

/* A road around a swamp, a wall, and a lone cell. */
static const uint8_t COSTS[10] = {
    1, 9, 2, 0, 1,
    1, 1, 1, 0, 0,
};

int main(void) {
    gridbench_terrain *map = gridbench_terrain_new(COSTS, 2, 5, 1, 0, 0);
    uint32_t cells[6] = {0};
    int32_t field[10], total = 0;
    assert(map && gridbench_terrain_bytes(map) >= 10);
    assert(gridbench_terrain_distance(map, 0, 2) == 5 && gridbench_terrain_distance(map, 2, 0) == 4);
    assert(gridbench_terrain_distance(map, 0, 4) == GRIDBENCH_NO_WAY);
    assert(gridbench_terrain_distance(map, 0, 3) == -2 && gridbench_terrain_distance(map, 10, 0) == -2);

    assert(gridbench_terrain_path(map, 0, 2, NULL, 0) == 5);
    assert(gridbench_terrain_path(map, 0, 2, cells, 2) == 5 && SAME(cells, 0, 5, 0));
    assert(gridbench_terrain_path(map, 0, 2, cells, 6) == 5 && SAME(cells, 0, 5, 6, 7, 2, 0));
    assert(gridbench_terrain_path(map, 0, 4, cells, 6) == -1);
    assert(gridbench_terrain_path_to_closest(map, 6, 4, cells, 6) == 3 && SAME(cells, 6, 7, 2));
    assert(gridbench_terrain_path_to_closest(map, 6, UINT32_MAX, cells, 6) == -2);

    const uint32_t ends[2] = {0, 2}, starts[2] = {0, 1};
    assert(gridbench_terrain_field(map, ends, NULL, 1, -1, field) == 0);
    assert(SAME(field, 0, 9, 5, -1, -1, 1, 2, 3, -1, -1));
    assert(gridbench_terrain_field(map, ends, starts, 2, 2, field) == 0);
    assert(SAME(field, 0, -1, 1, -1, -1, 1, 2, 2, -1, -1));
    assert(gridbench_terrain_descend(map, field, 7, cells, 6) == 2 && SAME(cells, 7, 2));
    assert(gridbench_terrain_descend(map, field, 1, cells, 6) == -1);
    assert(gridbench_terrain_descend(map, field, 3, cells, 6) == -2);
    assert(gridbench_terrain_descend(map, NULL, 7, cells, 6) == -2);
    assert(gridbench_terrain_field(map, NULL, NULL, 1, -1, field) == -2);
    assert(gridbench_terrain_field(map, ends, NULL, 1, -1, NULL) == -2);
    assert(gridbench_terrain_field(map, NULL, NULL, 0, -1, field) == 0 && field[0] == -1);
    assert(gridbench_terrain_nearest(map, 7, ends, 2, &total) == 1 && total == 2);
    assert(gridbench_terrain_nearest(map, 4, ends, 2, NULL) == -1);

    gridbench_terrain_distances(map, (uint32_t[]){0, 2, 0, 3}, (uint32_t[]){2, 0, 4, 0}, 4, field);
    assert(SAME(field, 5, 4, -1, -2));
    gridbench_terrain_distances(map, NULL, ends, 2, field);
    assert(SAME(field, -2, -2, -1));
    assert(gridbench_terrain_path_to_closest(map, 3, 7, cells, 6) == 3 && SAME(cells, 3, 2, 7));

    gridbench_terrain_toward *toward = gridbench_terrain_toward_new(map, ends, starts, 2, 3);
    assert(gridbench_terrain_toward_field(toward, field) == 0 && SAME(field, 0, 1, 1, -1, -1, 1, 2, 3, -1, -1));
    assert(gridbench_terrain_toward_distance(toward, 7) == 3 && gridbench_terrain_toward_next_step(toward, 6) == 5);
    assert(gridbench_terrain_toward_next_step(toward, 2) == -1 && gridbench_terrain_toward_distance(toward, 4) == -1);
    assert(gridbench_terrain_toward_distance(toward, 3) == -2 && gridbench_terrain_toward_next_step(NULL, 0) == -2);
    assert(gridbench_terrain_toward_field(toward, NULL) == -2 && !gridbench_terrain_toward_new(map, NULL, NULL, 1, -1));
    gridbench_terrain_toward_free(toward);

    gridbench_terrain_set_cost(map, 3, 7);
    gridbench_terrain_set_cost(map, 10, 7);
    assert(gridbench_terrain_distance(map, 0, 4) == 13);
    gridbench_terrain_free(map);

    map = gridbench_terrain_new(COSTS, 2, 5, 2, 3, 1);
    assert(gridbench_terrain_distance(map, 0, 2) == 9);
    gridbench_terrain_free(map);
    map = gridbench_terrain_new(COSTS, 2, 5, INT32_MAX, 0, 0);
    assert(gridbench_terrain_distance(map, 0, 5) == INT32_MAX && GRIDBENCH_TOO_FAR == -3);
    assert(gridbench_terrain_distance(map, 0, 6) == GRIDBENCH_TOO_FAR);
    assert(gridbench_terrain_field(map, ends, NULL, 1, -1, field) == GRIDBENCH_TOO_FAR);
    gridbench_terrain_free(map);

    assert(!gridbench_terrain_new(COSTS, 2, 5, 0, 0, 0) && !gridbench_terrain_new(NULL, 2, 5, 1, 0, 0));
    assert(gridbench_terrain_distance(NULL, 0, 0) == -2 && gridbench_terrain_bytes(NULL) == 0);
    gridbench_terrain_set_cost(NULL, 0, 1);
    gridbench_terrain_free(NULL);
}
