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

    struct Agent { uint32_t cell, goal; };
    std::vector<Agent> agents = {{14, 20}, {6, 0}, {17, 2}};
    const int moves[5] = {0, -int(columns), int(columns), -1, 1};
    int turns = 0;
    for (bool moved = true; moved; turns += moved) {
        moved = false;
        for (Agent &agent : agents) {
            int32_t steps[5];
            gridbench_around(map, agent.cell, agent.goal, steps);
            if (steps[0] <= 0) continue;  // It has arrived, or has no way.
            int side = 1;
            while (steps[side] != steps[0] - 1) side++;
            agent.cell += moves[side];
            moved = true;
        }
    }
    std::printf("everyone arrived after %d turns\n", turns);
    gridbench_map_free(map);
}
