// Three agents walk to their goals, a step each turn.
#include <cstdio>
#include <string>
#include <vector>

#include "gridbench.h"

int main() {
    const uint32_t rows = 3, columns = 7;
    const std::string letters = "...#..."
                                ".#.#.#."
                                ".#...#.";
    std::vector<uint8_t> open;
    for (char letter : letters) open.push_back(letter == '.');
    gridbench_map *map = gridbench_map_new(open.data(), rows, columns);
    if (!map) return 1;

    struct Agent { uint32_t cell; gridbench_toward *table; };
    std::vector<Agent> agents = {{14, gridbench_toward_new(map, 20)},
                                 {6, gridbench_toward_new(map, 0)},
                                 {17, gridbench_toward_new(map, 2)}};
    int turns = 0;
    for (bool moved = true; moved; turns += moved) {
        moved = false;
        for (Agent &agent : agents) {
            const uint32_t at = agent.cell, column = at % columns;
            const int32_t steps = gridbench_toward_distance(agent.table, at);
            if (steps <= 0) continue;  // It has arrived, or has no way.
            const uint32_t left = column > 0 ? at - 1 : at, right = column + 1 < columns ? at + 1 : at;
            for (uint32_t next : {at - columns, at + columns, left, right})
                if (gridbench_toward_distance(agent.table, next) == steps - 1) agent.cell = next;
            moved = true;
        }
    }
    for (Agent &agent : agents) gridbench_toward_free(agent.table);
    std::printf("everyone arrived after %d turns\n", turns);
    gridbench_map_free(map);
}
