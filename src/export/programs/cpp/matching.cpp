// Pieces are alike, so the distance is the cost of the cheapest matching of pieces to places.
class Solver {
public:
    static const bool FINDS_FIRST_PATH = false;

    Solver() : steps(CELLS, std::vector<int>(CELLS, APART)), moves_at(CELLS) {
        for (const Move& move : MOVES) {
            const unsigned a = cell_of(move, 0), b = cell_of(move, 1);
            steps[a][b] = steps[b][a] = 1;
            moves_at[a].push_back(&move);
            moves_at[b].push_back(&move);
        }
        for (unsigned via = 0; via < CELLS; ++via) {
            steps[via][via] = 0;
            for (std::vector<int>& from : steps) {
                for (unsigned to = 0; to < CELLS; ++to)
                    from[to] = std::min(from[to], from[via] + steps[via][to]);
            }
        }
    }

    // The distance, with a shortest path. NO_PATH if there is none of up to `most` moves.
    Count solve(const Case& one, Count most, Path& best) const {
        Count fewest = NO_PATH;
        for (const Board end : one.ends) {
            Path path;
            if (connect(one.start, end, path) && path.size() <= most && path.size() < fewest) {
                fewest = path.size();
                best = path;
            }
        }
        return fewest;
    }

private:
    using Cells = std::vector<unsigned>;
    // More than any matching of joined cells costs.
    enum { APART = 64 * 64, INFINITE_COST = 1 << 30 };
    std::vector<std::vector<int>> steps;
    std::vector<Path> moves_at;

    bool connect(Board board, Board end, Path& path) const {
        Cells leaving, arriving;
        for (unsigned cell = 0; cell < CELLS; ++cell) {
            if (symbol_at(board & ~end, cell)) leaving.push_back(cell);
            if (symbol_at(end & ~board, cell)) arriving.push_back(cell);
        }
        if (leaving.size() != arriving.size()) return false;
        const std::vector<std::size_t> owner = match(leaving, arriving);
        for (std::size_t place = 0; place < arriving.size(); ++place) {
            const unsigned from = leaving[owner[place]], to = arriving[place];
            if (steps[from][to] >= APART) return false;
            carry(board, from, to, path);
            board ^= Board(1) << shift_of(from) | Board(1) << shift_of(to);
        }
        return true;
    }

    // Empties `cell` and fills `to`. A piece in the way goes on first, and is then replaced.
    void carry(Board board, unsigned cell, unsigned to, Path& path) const {
        const auto first = static_cast<std::ptrdiff_t>(path.size());
        auto at = first;
        while (cell != to) {
            if (symbol_at(board, cell)) at = first;
            for (const Move* move : moves_at[cell]) {
                const unsigned next = cell_of(*move, 0) + cell_of(*move, 1) - cell;
                if (steps[next][to] >= steps[cell][to]) continue;
                path.insert(path.begin() + at++, move);
                cell = next;
                break;
            }
        }
    }

    // The piece for each place. Each piece in turn is added along the cheapest alternating path,
    // with prices that keep every cost from being negative (the Hungarian method).
    std::vector<std::size_t> match(const Cells& pieces, const Cells& places) const {
        const std::size_t none = pieces.size();
        std::vector<std::size_t> owner(none + 1, none), before(none + 1);
        std::vector<int> piece_price(none), place_price(none + 1), slack;
        std::vector<char> is_reached;
        for (std::size_t added = 0; added < none; ++added) {
            slack.assign(none, INFINITE_COST);
            is_reached.assign(none + 1, false);
            std::size_t at = none;
            for (owner[none] = added; owner[at] != none;) {
                is_reached[at] = true;
                const std::size_t piece = owner[at];
                std::size_t nearest = none;
                for (std::size_t place = 0; place < none; ++place) {
                    if (is_reached[place]) continue;
                    const int cost =
                        steps[pieces[piece]][places[place]] - piece_price[piece] - place_price[place];
                    if (cost < slack[place]) slack[place] = cost, before[place] = at;
                    if (nearest == none || slack[place] < slack[nearest]) nearest = place;
                }
                const int rise = slack[nearest];
                for (std::size_t place = 0; place <= none; ++place) {
                    if (!is_reached[place]) slack[place] -= rise;
                    else piece_price[owner[place]] += rise, place_price[place] -= rise;
                }
                at = nearest;
            }
            for (; at != none; at = before[at]) owner[at] = owner[before[at]];
        }
        return owner;
    }
};
