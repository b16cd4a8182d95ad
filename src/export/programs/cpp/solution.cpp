// Replaces a shortest path with the first one in the order of CHOICES.
void make_first(Solver& solver, Case one, Path& path) {
    Path rest;
    for (std::size_t done = 0; done < path.size(); ++done) {
        const auto gets_closer = [&](const Choice& choice) {
            return solver.solve({after(MOVES[choice.move], one.start), one.ends}, path.size() - done - 1, rest) != NO_PATH;
        };
        path[done] = &MOVES[first_choice(one.start, gets_closer)->move];
        one.start = after(*path[done], one.start);
    }
}

std::string answer_text(Board board, const Path& path) {
    std::string text;
    if (FORM == Form::grid) {
        for (unsigned cell = 0; cell < CELLS; ++cell) {
            text += std::count(path.begin(), path.end(), &MOVES[cell]) > 0 ? '1' : '0';
            text += (cell + 1) % COLUMNS == 0 ? '\n' : ' ';
        }
        return text;
    }
    if (COUNT_FIRST) text = filled(COUNT_TEXT, path.size()) + "\n";
    if (FORM == Form::count) return text;
    for (std::size_t done = 0; done < path.size(); board = after(*path[done++], board))
        text += (done > 0 ? MOVE_SEPARATOR : "") + WORDS[choice_for(path[done], board).word];
    // A path on one line ends that line even if it has no moves.
    return path.empty() && MOVE_SEPARATOR == "\n" ? text : text + "\n";
}

int main() {
    if (!INPUT_FILE.empty() &&
        !(std::freopen(INPUT_FILE.c_str(), "r", stdin) && std::freopen(OUTPUT_FILE.c_str(), "w", stdout))) {
        std::perror("the problem's files cannot be opened");
        return 2;
    }
    try {
        Input input(stdin);
        Solver solver;
        Case one;
        Path path;
        for (Count number = 1; input.next(one); ++number) {
            std::string text = (number > 1 ? BETWEEN_ANSWERS : "") + filled(HEADING, number);
            const bool is_possible = solver.solve(one, IMPOSSIBLE_ABOVE, path) != NO_PATH;
            if (is_possible && ACCEPT == Accept::first && !Solver::FINDS_FIRST_PATH) make_first(solver, one, path);
            text += is_possible ? answer_text(one.start, path) : IMPOSSIBLE + "\n";
            std::fputs(text.c_str(), stdout);
        }
        return 0;
    } catch (const Failure& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 2;
    }
}
