// The baseline for one query: a contest-style solver that searches from the target until it meets
// the start, and prints the count and the moves.
#include <cstdio>
#include <queue>
#include <vector>

static int read_board() {
    int board = 0;
    char cell;
    for (int i = 0; i < 16 && std::scanf(" %c", &cell) == 1; i++) board = board << 1 | (cell == '1');
    return board;
}

int main() {
    const int start = read_board(), target = read_board();
    struct Swap { int a, b, mask; };
    std::vector<Swap> swaps;
    for (int step : {4, 1})
        for (int a = 0; a + step < 16; a++)
            if (step == 4 || a % 4 < 3) swaps.push_back({a, a + step, 0x8000 >> a | 0x8000 >> (a + step)});

    // For each board reached: one more than the index of the swap that leads back.
    static unsigned char way_back[1 << 16];
    std::queue<int> queue;
    queue.push(target);
    way_back[target] = 255;
    while (!queue.empty() && !way_back[start]) {
        const int board = queue.front();
        queue.pop();
        for (size_t i = 0; i < swaps.size(); i++) {
            const int touched = board & swaps[i].mask, next = board ^ swaps[i].mask;
            if (touched == 0 || touched == swaps[i].mask || way_back[next]) continue;
            way_back[next] = i + 1;
            queue.push(next);
        }
    }
    if (!way_back[start]) return std::puts("Impossible") < 0;

    std::vector<Swap> path;
    for (int board = start; board != target; board ^= path.back().mask) path.push_back(swaps[way_back[board] - 1]);
    std::printf("%zu\n", path.size());
    for (const Swap& s : path) std::printf("%d %d %d %d\n", s.a / 4 + 1, s.a % 4 + 1, s.b / 4 + 1, s.b % 4 + 1);
}
