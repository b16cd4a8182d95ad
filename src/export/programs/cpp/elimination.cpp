// Presses commute and undo themselves, so a solution is a set of them. Gaussian elimination finds
// one; the others differ from it by a set that changes nothing.
class Solver {
public:
    static const bool FINDS_FIRST_PATH = false;

    Solver() {
        // An idle or repeated press shortens no solution.
        std::vector<Board> seen(1, 0);
        for (std::size_t index = 0; index < MOVES.size(); ++index) {
            const Board mask = MOVES[index].mask;
            if (std::count(seen.begin(), seen.end(), mask) > 0) continue;
            seen.push_back(mask);
            const Combination rest = reduce({mask, Presses(1) << index});
            if (rest.cells != 0) pivots.push_back(rest);
            else idle_sets.push_back(rest.presses);
        }
    }

    // The distance, with a shortest path. NO_PATH if there is none of up to `most` moves.
    Count solve(const Case& one, Count most, Path& path) const {
        if (idle_sets.size() > MAX_IDLE_SETS) throw Failure("there are too many solutions to compare");
        Count fewest = NO_PATH;
        Presses best = 0;
        for (const Board end : one.ends) {
            Combination found = reduce({one.start ^ end, 0});
            // In Gray code order, one idle set changes at each step.
            for (Count step = 1; found.cells == 0; ++step) {
                const Count size = size_of(found.presses);
                if (size < fewest) fewest = size, best = found.presses;
                if (step >> idle_sets.size() != 0) break;
                found.presses ^= idle_sets[size_of(step ^ (step - 1)) - 1];
            }
        }
        path.clear();
        for (std::size_t index = 0; index < MOVES.size(); ++index)
            if (best >> index & 1) path.push_back(&MOVES[index]);
        return fewest <= most ? fewest : NO_PATH;
    }

private:
    using Presses = std::uint64_t;
    // A set of presses, and the cells that they invert together.
    struct Combination {
        Board cells;
        Presses presses;
    };
    enum { MAX_IDLE_SETS = 28 };
    // No pivot has the highest cell of an earlier one.
    std::vector<Combination> pivots;
    std::vector<Presses> idle_sets;

    static Count size_of(Presses set) {
        set -= set >> 1 & 0x5555555555555555;
        set = (set & 0x3333333333333333) + (set >> 2 & 0x3333333333333333);
        return ((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
    }

    Combination reduce(Combination rest) const {
        for (const Combination& pivot : pivots) {
            if ((rest.cells ^ pivot.cells) < rest.cells)
                rest = {rest.cells ^ pivot.cells, rest.presses ^ pivot.presses};
        }
        return rest;
    }
};
