/* Exact distances and paths on grid maps.
 *
 * A cell is `row * columns + column`, counted from 0. Threads may share a map. No call unwinds
 * into its caller.
 *
 * A function that writes a path returns the number of its cells, or a code, and writes at most
 * `capacity` of them. With a capacity of 0 it needs no array. If an array is needed and is NULL, the
 * result is GRIDBENCH_CLOSED.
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
/* In place of a total cost: it is past INT32_MAX. */
#define GRIDBENCH_TOO_FAR (-3)

/* A map on which moves go four ways and cost 1. It searches at first, and builds an index for distances
 * once that pays. */
typedef struct gridbench_map gridbench_map;

/* Makes a map. `open` has one byte per cell, row by row, and 0 is a wall. The bytes are copied.
 * Returns NULL if `open` is NULL, if a side is 0, or if there are over 2^26 cells. */
gridbench_map *gridbench_map_new(const uint8_t *open, uint32_t rows, uint32_t columns);

/* Frees a map that no thread is using. NULL is fine. */
void gridbench_map_free(gridbench_map *map);

/* Builds the index now, and lets gridbench_path use it too. Paths are then several times faster, but may
 * be different shortest paths. */
void gridbench_map_prepare(gridbench_map *map);

/* Returns 1 if the map has an index now, and otherwise 0. */
uint8_t gridbench_map_has_index(const gridbench_map *map);

/* Changes a cell in constant time, while no other thread uses the map. The map then drops its index and
 * searches again. Off the map, it does nothing. */
void gridbench_map_set_open(gridbench_map *map, uint32_t cell, uint8_t is_open);

/* The memory that a map holds, including its buffers; 0 for NULL. */
size_t gridbench_map_bytes(const gridbench_map *map);

/* The steps between two cells, or one of the two codes above. */
int32_t gridbench_distance(const gridbench_map *map, uint32_t from, uint32_t to);

/* The same to `goal` from `cell`, and from the cells above, below, left and right of it. Rows do
 * not wrap. If `cell` is off the map, all five are GRIDBENCH_CLOSED. */
void gridbench_around(const gridbench_map *map, uint32_t cell, uint32_t goal, int32_t out[5]);

/* Writes to `steps` the steps, or the code, from each cell of `from` to the cell of `to` at its place. */
void gridbench_distances(const gridbench_map *map, const uint32_t *from, const uint32_t *to, size_t count,
                         int32_t *steps);

/* A shortest path, with both its ends. */
int64_t gridbench_path(const gridbench_map *map, uint32_t from, uint32_t to, uint32_t *cells,
                       size_t capacity);

/* Writes to `field` the steps to every cell from the nearest of `count` sources, with -1 on walls and out
 * of reach. It gives 0, or gives a code and writes nothing. */
int32_t gridbench_field(const gridbench_map *map, const uint32_t *sources, size_t count, int32_t *field);

/* The index of the nearest target, or a code. Of equals it takes the first in reading order. If there is
 * one, its steps go to `steps`, unless that is NULL. */
int64_t gridbench_nearest(const gridbench_map *map, uint32_t from, const uint32_t *targets, size_t count,
                          int32_t *steps);

/* The distances to one goal, in place of the table that a planner keeps for one agent. It belongs to one
 * thread at a time. It answers for the map as it was when it was made, so make a new one after an edit. */
typedef struct gridbench_toward gridbench_toward;

/* Builds the map's index if there is none yet. Returns NULL if the goal is a wall or off the map, or the
 * map is NULL. */
gridbench_toward *gridbench_toward_new(const gridbench_map *map, uint32_t goal);

/* Frees it. NULL is fine. */
void gridbench_toward_free(gridbench_toward *toward);

/* The steps from a cell to the goal, or a code. */
int32_t gridbench_toward_distance(gridbench_toward *toward, uint32_t from);

/* A map on which a straight step costs 1, and a diagonal one sqrt(2). A diagonal step needs both cells
 * beside it open. */
typedef struct gridbench_octile gridbench_octile;

/* Copies a map, or gives NULL, as gridbench_map_new does. It searches at first, and builds an index for
 * distances once that pays. */
gridbench_octile *gridbench_octile_new(const uint8_t *open, uint32_t rows, uint32_t columns);

/* Frees a map that no thread is using. NULL is fine. */
void gridbench_octile_free(gridbench_octile *map);

/* Builds its index now, while no other thread uses the map. Paths then use the index too, and may be other
 * shortest paths than before. */
void gridbench_octile_prepare(gridbench_octile *map);

/* 1 if it has an index now, and otherwise 0. */
uint8_t gridbench_octile_has_index(const gridbench_octile *map);

/* Changes a cell in constant time, while no other thread uses the map. A change drops the index. Off the
 * map, it does nothing. */
void gridbench_octile_set_open(gridbench_octile *map, uint32_t cell, uint8_t is_open);

/* The memory that a map holds; 0 for NULL. */
size_t gridbench_octile_bytes(const gridbench_octile *map);

/* The length of a shortest path, or a code. */
double gridbench_octile_distance(const gridbench_octile *map, uint32_t from, uint32_t to);

/* Its ends, and each cell where it turns. Between two of them it is straight or diagonal. It is one
 * cell if the ends are equal. */
int64_t gridbench_octile_path(const gridbench_octile *map, uint32_t from, uint32_t to, uint32_t *turns,
                              size_t capacity);

/* Every cell of that path, with both its ends. */
int64_t gridbench_octile_cells(const gridbench_octile *map, uint32_t from, uint32_t to, uint32_t *cells,
                               size_t capacity);

/* A map on which a cell costs 1 to 255, and 0 is a wall. A step costs the cell that it enters, times
 * `straight` or `diagonal`. */
typedef struct gridbench_terrain gridbench_terrain;

/* Copies `costs`, a byte a cell. A `diagonal` of 0 is four ways. A diagonal step needs both cells
 * beside it open, unless `cut_corners` is not 0. It gives NULL as gridbench_map_new does, and if
 * `straight` is 0 or a factor is past INT32_MAX. */
gridbench_terrain *gridbench_terrain_new(const uint8_t *costs, uint32_t rows, uint32_t columns,
                                         uint32_t straight, uint32_t diagonal, uint8_t cut_corners);

/* Frees a terrain that no thread is using. NULL is fine. */
void gridbench_terrain_free(gridbench_terrain *terrain);

/* The memory that a terrain holds between calls; 0 for NULL. */
size_t gridbench_terrain_bytes(const gridbench_terrain *terrain);

/* Changes a cell in constant time, while no other thread uses the terrain. Off the map, it does nothing. */
void gridbench_terrain_set_cost(gridbench_terrain *terrain, uint32_t cell, uint8_t cost);

/* The least total cost from one cell to another, or a code. */
int32_t gridbench_terrain_distance(const gridbench_terrain *terrain, uint32_t from, uint32_t to);

/* Writes to `totals` that cost, or the code, from each cell of `from` to the cell of `to` at its place. */
void gridbench_terrain_distances(const gridbench_terrain *terrain, const uint32_t *from, const uint32_t *to,
                                 size_t count, int32_t *totals);

/* A cheapest path, with both its ends. */
int64_t gridbench_terrain_path(const gridbench_terrain *terrain, uint32_t from, uint32_t to,
                               uint32_t *cells, size_t capacity);

/* The same, but if `to` is a wall or cut off, it ends at the reachable cell that is nearest to `to`
 * in a straight line. Of equally near cells it takes the cheapest. `from` may be a wall too. */
int64_t gridbench_terrain_path_to_closest(const gridbench_terrain *terrain, uint32_t from, uint32_t to,
                                          uint32_t *cells, size_t capacity);

/* Writes to `field` the least total to every cell from any of `count` sources, with -1 on walls and out
 * of reach. `starts` has a first total for each source, or is NULL for 0. Cells past `limit` are out
 * of reach; a negative one is no limit. It gives 0, or gives a code and writes nothing. */
int32_t gridbench_terrain_field(const gridbench_terrain *terrain, const uint32_t *sources,
                                const uint32_t *starts, size_t count, int32_t limit, int32_t *field);

/* The path from `from` down a field to its source. */
int64_t gridbench_terrain_descend(const gridbench_terrain *terrain, const int32_t *field, uint32_t from,
                                  uint32_t *cells, size_t capacity);

/* The index of the target that is cheapest to reach, or a code. Of equals it takes the first. If there
 * is one, its total goes to `total`, unless that is NULL. */
int64_t gridbench_terrain_nearest(const gridbench_terrain *terrain, uint32_t from,
                                  const uint32_t *targets, size_t count, int32_t *total);

/* The cheapest way from every cell to some goals, for any number of walkers. It answers for the terrain
 * as it was when it was made, and may outlive it. Threads may share it. */
typedef struct gridbench_terrain_toward gridbench_terrain_toward;

/* Takes its arguments as gridbench_terrain_field does, and returns NULL where that returns a code. */
gridbench_terrain_toward *gridbench_terrain_toward_new(const gridbench_terrain *terrain, const uint32_t *goals,
                                                       const uint32_t *starts, size_t count, int32_t limit);

/* Frees it. NULL is fine. */
void gridbench_terrain_toward_free(gridbench_terrain_toward *toward);

/* The least that a walker from `cell` pays to reach a goal, plus that goal's start; or a code. */
int32_t gridbench_terrain_toward_distance(const gridbench_terrain_toward *toward, uint32_t cell);

/* The next cell of that way, or a code. It is GRIDBENCH_NO_WAY also where staying is best. */
int32_t gridbench_terrain_toward_next_step(const gridbench_terrain_toward *toward, uint32_t cell);

/* Writes every cell's distance to `field`, with -1 on walls and out of reach. It returns 0 or a code. */
int32_t gridbench_terrain_toward_field(const gridbench_terrain_toward *toward, int32_t *field);

#ifdef __cplusplus
}
#endif

#endif
