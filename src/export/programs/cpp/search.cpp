// A breadth-first search from both ends. The side of the goals is kept from case to case.
class Solver {
public:
    // Whether its path is always the first in the order of CHOICES.
    static const bool FINDS_FIRST_PATH = true;

    Solver() : moves_at(CELLS) {
        for (const Move& move : MOVES) {
            moves_at[HAS_BLANK ? cell_of(move, 0) : 0].push_back(&move);
            if (HAS_BLANK) moves_at[cell_of(move, 1)].push_back(&move);
        }
    }

    // The distance, with a shortest path. NO_PATH if there is none of up to `most` moves.
    Count solve(const Case& one, Count most, Path& path) {
        const auto has_same_pieces = [&](Board end) { return contents_of(end) == contents_of(one.start); };
        if (std::none_of(one.ends.begin(), one.ends.end(), has_same_pieces)) return NO_PATH;
        if (GOALS.empty() || to_end.layers.empty()) to_end = Side(one.ends), start_work = 0;
        path.clear();
        for (std::size_t depth = 0; depth < to_end.layers.size() && depth <= most; ++depth) {
            if (!has(to_end.layers[depth], one.start)) continue;
            descend(to_end.layers, depth, one.start, path);
            return depth;
        }
        // From here on, the sides can first meet only in their last layers.
        Side from_start({one.start});
        while (from_start.depth() + to_end.depth() < most && !from_start.last().empty() && !to_end.last().empty()) {
            if (from_start.boards + to_end.boards > MAX_BOARDS) throw Failure("the search is too large");
            if (to_end.boards <= start_work) grow(to_end, before);
            else start_work += grow(from_start, after);
            const bool start_is_smaller = from_start.last().size() < to_end.last().size();
            const Layer met = start_is_smaller ? common(from_start.last(), to_end.last())
                                               : common(to_end.last(), from_start.last());
            if (met.empty()) continue;
            // The route has the boards of the start's side that lie on a shortest path.
            std::vector<Layer> route(1, met);
            for (std::size_t depth = from_start.depth(); depth-- > 0;)
                route.push_back(common(neighbours(route.back(), before), from_start.layers[depth]));
            descend(to_end.layers, to_end.depth(), descend(route, from_start.depth(), one.start, path), path);
            return path.size();
        }
        return NO_PATH;
    }

private:
    // Sorted boards at one distance.
    using Layer = std::vector<Board>;
    struct Side {
        std::vector<Layer> layers;
        Count boards = 1;
        Side() = default;
        explicit Side(Layer first) {
            std::sort(first.begin(), first.end());
            layers.push_back(first);
        }
        std::size_t depth() const { return layers.size() - 1; }
        const Layer& last() const { return layers.back(); }
    };
    enum { MAX_BOARDS = 1 << 26 };
    // With a blank, the moves that involve each cell; otherwise cell 0 has them all.
    std::vector<Path> moves_at;
    Side to_end;
    Count start_work = 0;

    static bool has(const Layer& layer, Board board) {
        return std::binary_search(layer.begin(), layer.end(), board);
    }

    static Layer common(Layer few, const Layer& many) {
        few.erase(std::remove_if(few.begin(), few.end(), [&](Board board) { return !has(many, board); }), few.end());
        return few;
    }

    static void remove_known(Layer& layer, const Layer& known) {
        auto other = known.begin();
        const auto is_known = [&](Board board) {
            while (other != known.end() && *other < board) ++other;
            return other != known.end() && *other == board;
        };
        layer.erase(std::remove_if(layer.begin(), layer.end(), is_known), layer.end());
    }

    // The boards that are one move `after` these, or one `before` them.
    template <class Step>
    Layer neighbours(const Layer& boards, Step step) const {
        Layer next;
        for (const Board board : boards) {
            for (unsigned cell = 0; cell < CELLS; ++cell) {
                if (HAS_BLANK && symbol_at(board, cell) != BLANK) continue;
                for (const Move* move : moves_at[cell]) {
                    const Board reached = step(*move, board);
                    if (reached != board) next.push_back(reached);
                }
            }
            if (next.size() > MAX_BOARDS) throw Failure("the search is too large");
        }
        std::sort(next.begin(), next.end());
        next.erase(std::unique(next.begin(), next.end()), next.end());
        return next;
    }

    // Adds a layer, and gives its size. If moves can be undone, only two layers may repeat in it.
    template <class Step>
    Count grow(Side& side, Step step) const {
        Layer next = neighbours(side.last(), step);
        for (std::size_t depth = IS_REVERSIBLE && side.depth() > 0 ? side.depth() - 1 : 0; depth <= side.depth(); ++depth)
            remove_known(next, side.layers[depth]);
        side.layers.emplace_back(next.begin(), next.end());
        side.boards += next.size();
        return next.size();
    }

    // Appends the first moves that lead from a board in the layer of this depth down to the lowest
    // layer, and gives the board there.
    static Board descend(const std::vector<Layer>& layers, std::size_t depth, Board board, Path& path) {
        while (depth-- > 0) {
            const auto gets_closer = [&](const Choice& choice) { return has(layers[depth], after(MOVES[choice.move], board)); };
            path.push_back(&MOVES[first_choice(board, gets_closer)->move]);
            board = after(*path.back(), board);
        }
        return board;
    }
};
