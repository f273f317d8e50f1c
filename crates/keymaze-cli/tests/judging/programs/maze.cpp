// A contestant's solution. --by-steps and --recursive each make a classic mistake.
#include <cstdio>
#include <cstring>
#include <queue>
#include <vector>

static char grid[1001 * 1001 + 1];
static int rows, cols;

static int depth_first(int cell) {
    volatile char frame[64] = {};  // as large as an unoptimised build's
    if (grid[cell] == '#') return -1;
    if (grid[cell] == 'E') return 0;
    grid[cell] = '#';
    for (int step : {1, -1, cols, -cols})
        if (int rest = depth_first(cell + step); rest >= 0) return rest + 1 + frame[0];
    return -1;
}

int main(int count, char** words) {
    auto flag = [&](const char* name) { return count > 1 && !strcmp(words[1], name); };
    bool by_steps = flag("--by-steps");
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++)
        if (scanf("%s", grid + row * cols) != 1) return 1;
    int cells = rows * cols, start = strchr(grid, 'S') - grid;
    if (flag("--recursive")) return printf("%d\n", depth_first(start)) < 0;

    std::vector<int> cost(cells * (strpbrk(grid, "abcd") ? 16 : 1), -1), came(cost.size());
    std::priority_queue<std::pair<int, int>> waiting;
    cost[start] = 0;
    for (waiting.push({0, start}); !waiting.empty();) {
        auto [rank, state] = waiting.top();
        waiting.pop();
        if (grid[state % cells] == 'E') {
            printf("%d\n", cost[state]);
            if (!flag("--put")) return 0;
            for (state = came[state]; state != start; state = came[state]) grid[state % cells] = '*';
            for (int row = 0; row < rows; row++) printf("%.*s\n", cols, grid + row * cols);
            return 0;
        }
        for (int step : {1, -1, cols, -cols}) {
            int cell = state % cells + step, keys = state / cells;
            char symbol = grid[cell];
            if (symbol == '#' || (symbol >= 'A' && symbol <= 'D' && !(keys >> (symbol - 'A') & 1))) continue;
            if (symbol >= 'a' && symbol <= 'd') keys |= 1 << (symbol - 'a');
            int next = keys * cells + cell;
            if (cost[next] >= 0) continue;
            cost[next] = cost[state] + (symbol == '~' ? 3 : 1);
            came[next] = state;
            waiting.push({by_steps ? rank - 1 : -cost[next], next});
        }
    }
    puts("-1");
}
