// The baseline for `pancake`: a plain queue search over all 39,916,800 stacks of 11 pancakes, with
// a byte for each at its Lehmer rank. A stack has four bits for each pancake, the top one lowest.
#include <cstdint>
#include <cstdio>
#include <queue>
#include <vector>

const int PANCAKES = 11;

uint32_t lehmer_rank(const int* stack) {
    uint32_t rank = 0, unused = (1u << PANCAKES) - 1;
    for (int place = 0; place < PANCAKES; place++) {
        unused ^= 1u << stack[place];
        rank = rank * (PANCAKES - place) + __builtin_popcount(unused & ((1u << stack[place]) - 1));
    }
    return rank;
}

int main() {
    std::vector<unsigned char> distance(39916800, 255);
    std::queue<uint64_t> queue;
    queue.push(0xa9876543210);
    distance[0] = 0;
    int depth = 0;
    for (; !queue.empty(); queue.pop()) {
        int stack[PANCAKES], flipped[PANCAKES];
        for (int place = 0; place < PANCAKES; place++) stack[place] = queue.front() >> 4 * place & 15;
        depth = distance[lehmer_rank(stack)];
        for (int length = 2; length <= PANCAKES; length++) {
            for (int place = 0; place < PANCAKES; place++) flipped[place] = stack[place < length ? length - 1 - place : place];
            unsigned char& known = distance[lehmer_rank(flipped)];
            if (known != 255) continue;
            known = depth + 1;
            uint64_t packed = 0;
            for (int place = 0; place < PANCAKES; place++) packed |= uint64_t(flipped[place]) << 4 * place;
            queue.push(packed);
        }
    }
    std::printf("%d\n", depth);
}
