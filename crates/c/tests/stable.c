/* Names every item of gridbench.h. Add to it, and never change what it holds. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "gridbench.h"

/* A ring of eight cells around a pillar, a wall, and a lone cell. */
static const uint8_t CELLS[15] = {
    1, 1, 1, 0, 7,
    1, 0, 1, 0, 0,
    1, 1, 1, 0, 0,
};

static int around_is(const gridbench_map *map, uint32_t cell, uint32_t goal, const int32_t *expected) {
    int32_t found[5];
    gridbench_around(map, cell, goal, found);
    return memcmp(found, expected, sizeof found) == 0;
}

static void *ask_often(void *map) {
    for (int turn = 0; turn < 10000; turn++) assert(gridbench_distance(map, 0, 12) == 4);
    return NULL;
}

int main(void) {
    const int32_t closed[5] = {-2, -2, -2, -2, -2};
    uint8_t cells[15];
    memcpy(cells, CELLS, sizeof cells);
    gridbench_map *map = gridbench_map_new(cells, 3, 5);
    memset(cells, 0, sizeof cells);
    assert(map && gridbench_map_bytes(map) > 0);

    assert(gridbench_distance(map, 1, 11) == 4 && gridbench_distance(map, 4, 4) == 0);
    assert(gridbench_distance(map, 0, 4) == GRIDBENCH_NO_WAY && GRIDBENCH_NO_WAY == -1);
    assert(gridbench_distance(map, 0, 6) == GRIDBENCH_CLOSED && GRIDBENCH_CLOSED == -2);
    assert(gridbench_distance(map, 15, 0) == -2 && gridbench_distance(map, 0, UINT32_MAX) == -2);

    /* Cell 4 is open, and is no neighbour of cell 5. */
    assert(around_is(map, 5, 2, (int32_t[]){3, 2, 4, -2, -2}));
    assert(around_is(map, 4, 2, (int32_t[]){-1, -2, -2, -2, -2}));
    assert(around_is(map, 6, 2, (int32_t[]){-2, 1, 3, 3, 1}));
    assert(around_is(map, 15, 2, closed) && around_is(map, UINT32_MAX, 2, closed));
    assert(around_is(map, 5, 6, closed) && around_is(map, 5, 15, closed));
    gridbench_around(map, 5, 2, NULL);

    pthread_t other;
    assert(pthread_create(&other, NULL, ask_often, map) == 0);
    ask_often(map);
    assert(pthread_join(other, NULL) == 0);
    gridbench_map_free(map);

    assert(!gridbench_map_new(NULL, 3, 5) && !gridbench_map_new(CELLS, 0, 5));
    assert(!gridbench_map_new(CELLS, 8193, 8192) && !gridbench_map_new(CELLS, UINT32_MAX, UINT32_MAX));
    assert(gridbench_map_bytes(NULL) == 0 && gridbench_distance(NULL, 0, 0) == -2);
    assert(around_is(NULL, 0, 0, closed));
    gridbench_map_free(NULL);
    puts("the C interface passed");
}
