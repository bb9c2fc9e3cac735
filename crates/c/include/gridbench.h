/* Exact distances on a grid map, where moves go four ways and cost 1.
 *
 * A cell is `row * columns + column`, counted from 0. Threads may share a map. No call unwinds
 * into its caller.
 *
 * Link libgridbench_c.so, or end the link line with `-lm libgridbench_c.a -pthread -ldl -lm`. The
 * first `-lm` keeps the archive's own sqrt, fmod and the like from replacing those of your libm.
 */
#ifndef GRIDBENCH_H
#define GRIDBENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In place of a distance: no path joins the two cells. */
#define GRIDBENCH_NO_WAY (-1)
/* In place of a distance: an end is a wall or off the map, or the map is NULL. */
#define GRIDBENCH_CLOSED (-2)

typedef struct gridbench_map gridbench_map;

/* Prepares a map. `open` has a byte a cell, row by row, and 0 is a wall. The bytes are copied.
 * It gives NULL if `open` is NULL, if a side is 0, or if there are over 2^26 cells. */
gridbench_map *gridbench_map_new(const uint8_t *open, uint32_t rows, uint32_t columns);

/* Frees a map that no thread is using. NULL is fine. */
void gridbench_map_free(gridbench_map *map);

/* The memory that a map holds; 0 for NULL. */
size_t gridbench_map_bytes(const gridbench_map *map);

/* The steps between two cells, or one of the two codes above. */
int32_t gridbench_distance(const gridbench_map *map, uint32_t from, uint32_t to);

/* The same to `goal` from `cell`, and from the cells above, below, left and right of it. Rows do
 * not wrap. If `cell` is off the map, all five are GRIDBENCH_CLOSED. */
void gridbench_around(const gridbench_map *map, uint32_t cell, uint32_t goal, int32_t out[5]);

#ifdef __cplusplus
}
#endif

#endif
