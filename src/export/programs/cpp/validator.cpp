// The first fault of the input.
struct Invalid {
    std::string reason;
};

// Stdin, byte for byte.
class Cursor {
public:
    Cursor() { read(); }

    int peek() const { return byte; }

    void take() {
        if (byte == '\n') ++line, column = 1;
        else if ((byte & 0xc0) != 0x80) ++column;
        read();
    }

    std::string place() const { return std::to_string(line) + ":" + std::to_string(column) + ": "; }

    [[noreturn]] void expected(const std::string& what) const {
        throw Invalid{place() + "expected " + what + ", found " + name_of(byte)};
    }

    void expect(const std::string& text) {
        for (const char letter : text) {
            if (byte != letter) expected(name_of(letter));
            take();
        }
    }

private:
    int byte = EOF;
    Count line = 1, column = 1;

    void read() {
        byte = std::getchar();
        if (std::ferror(stdin)) throw Failure("the input cannot be read");
    }

    static std::string name_of(int letter) {
        if (letter == EOF) return "the end of the input";
        if (letter == '\n') return "a line feed";
        if (letter == '\r') return "a carriage return";
        return shown(std::string(1, static_cast<char>(letter)));
    }
};

Count read_count(Cursor& cursor) {
    if (cursor.peek() < '1' || cursor.peek() > '9')
        cursor.expected("the number of cases, from 1 and with no leading zero");
    std::string digits;
    for (; cursor.peek() >= '0' && cursor.peek() <= '9' && digits.size() < 18; cursor.take())
        digits += static_cast<char>(cursor.peek());
    const Count count = number_in(digits);
    if (count < LEAST_CASES || count > MOST_CASES)
        throw Invalid{"1:1: the number of cases may not be " + digits};
    cursor.expect(AFTER_COUNT);
    return count;
}

Board read_board(Cursor& cursor) {
    Board board = 0;
    for (unsigned cell = 0; cell < CELLS; ++cell) {
        const int symbol = take_symbol(cursor);
        if (symbol < 0) cursor.expected("a cell's symbol");
        board = board << CELL_BITS | static_cast<Board>(symbol);
        if (cell + 1 < CELLS) cursor.expect(separator_after(cell));
    }
    return board;
}

Case read_case(Cursor& cursor) {
    Case one = case_of(read_board(cursor));
    if (one.ends.empty()) {
        const bool is_optional = BLANK_LINE_IS_OPTIONAL && BOARD_SEPARATOR == "\n\n";
        cursor.expect(is_optional ? "\n" : BOARD_SEPARATOR);
        if (is_optional && cursor.peek() == '\n') cursor.take();
        one.ends.push_back(read_board(cursor));
    }
    cursor.expect("\n");
    return one;
}

// Whether a search that keeps only the boards most like an end gets there. It is quick, and may miss.
bool beam_arrives(const Case& one, Count most) {
    const std::size_t width = 4096;
    const Count longest = 128;
    // Each board with its number of misplaced pieces.
    std::vector<std::pair<unsigned, Board>> beam(1, {CELLS, one.start}), next;
    std::vector<Board> seen(1, one.start);
    for (Count depth = 1; depth <= std::min(most, longest); ++depth, beam.swap(next)) {
        next.clear();
        for (const auto& entry : beam) {
            for (const Move& move : MOVES) {
                if (!is_legal(move, entry.second)) continue;
                const Board board = after(move, entry.second);
                if (std::binary_search(seen.begin(), seen.end(), board)) continue;
                unsigned fewest = CELLS;
                for (const Board end : one.ends) {
                    unsigned misplaced = 0;
                    for (unsigned cell = 0; cell < CELLS; ++cell)
                        misplaced += symbol_at(board ^ end, cell) != 0;
                    fewest = std::min(fewest, misplaced);
                }
                if (fewest == 0) return true;
                next.emplace_back(fewest, board);
            }
        }
        std::sort(next.begin(), next.end());
        next.erase(std::unique(next.begin(), next.end()), next.end());
        next.resize(std::min(next.size(), width));
        for (const auto& entry : next) seen.push_back(entry.second);
        const auto added = seen.end() - static_cast<std::ptrdiff_t>(next.size());
        std::sort(added, seen.end());
        std::inplace_merge(seen.begin(), added, seen.end());
    }
    return false;
}

// Any path will do for this, which spares most deep searches among many kinds of piece.
bool is_within(Solver& solver, const Case& one, Count most) {
    const Count shallow = 26;
    Path path;
    if (CELL_BITS > 1 && most > shallow &&
        (solver.solve(one, shallow, path) != NO_PATH || beam_arrives(one, most)))
        return true;
    return solver.solve(one, most, path) != NO_PATH;
}

bool is_allowed(Solver& solver, const Case& one, const Distances& allowed) {
    Path path;
    if (allowed.least > allowed.most) return allowed.impossible && !is_within(solver, one, UNLIMITED);
    if (allowed.least > 0 && solver.solve(one, allowed.least - 1, path) != NO_PATH) return false;
    if (!allowed.impossible) return is_within(solver, one, allowed.most);
    return allowed.most == UNLIMITED || is_within(solver, one, allowed.most) ||
           !is_within(solver, one, UNLIMITED);
}

void validate(const Distances& allowed) {
    Cursor cursor;
    Solver solver;
    Count least = LEAST_CASES, most = MOST_CASES;
    if (COUNTED) least = most = read_count(cursor);
    for (Count number = 1;; ++number) {
        const std::string subject = cursor.place() + "the case that begins here ";
        const Case one = read_case(cursor);
        if (!has_right_pieces(one)) throw Invalid{subject + "has wrong pieces"};
        if (!is_allowed(solver, one, allowed)) throw Invalid{subject + "is at no allowed distance"};
        if (cursor.peek() == EOF && number >= least) return;
        if (cursor.peek() == EOF) cursor.expected("case " + std::to_string(number + 1));
        if (number >= most) cursor.expected("the end of the input");
        cursor.expect(BETWEEN_CASES);
    }
}

// Those of the distances that are also in `7`, `5-12`, `5-`, `impossible` or `0-3+impossible`.
Distances narrowed(const Distances& wide, const std::string& text) {
    Distances asked = {1, 0, true};
    const auto is_impossible = [](std::string word) {
        for (char& letter : word)
            letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        return word == "impossible";
    };
    if (!is_impossible(text)) {
        const std::size_t plus = text.find('+');
        const bool adds_impossible = plus != std::string::npos && is_impossible(text.substr(plus + 1));
        const std::string moves = adds_impossible ? text.substr(0, plus) : text;
        const std::size_t dash = moves.find('-');
        const std::string last = dash == std::string::npos ? moves : moves.substr(dash + 1);
        asked = {number_in(moves.substr(0, dash)), last.empty() ? UNLIMITED : number_in(last),
                 adds_impossible};
        if (asked.most == NO_PATH || asked.least > asked.most)
            throw Failure("give --distance a number of moves, a range such as 5-12 or 5-, "
                          "`impossible`, or both as in 0-3+impossible");
    }
    const Distances both = {std::max(wide.least, asked.least), std::min(wide.most, asked.most),
                            wide.impossible && asked.impossible};
    if (both.least > both.most && !both.impossible)
        throw Failure("this problem allows no case at distance " + shown(text));
    return both;
}

// Takes --distance A-B. Other words are meant for other validators.
int main(int count, char** arguments) {
    const bool is_kattis = PROTOCOL == "kattis";
    try {
        Distances allowed = ALLOWED;
        for (int index = 1; index < count; ++index) {
            const std::string word = arguments[index], joined = "--distance=";
            if (word == "--distance") allowed = narrowed(allowed, ++index < count ? arguments[index] : "");
            else if (word.find(joined) == 0) allowed = narrowed(allowed, word.substr(joined.size()));
        }
        validate(allowed);
        std::fputs("ok the input is valid\n", stderr);
        return is_kattis ? 42 : 0;
    } catch (const Invalid& invalid) {
        std::fprintf(stderr, "FAIL <stdin>:%s\n", invalid.reason.c_str());
        return is_kattis ? 43 : 3;
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "FAIL %s\n", failure.what());
        return 3;
    }
}
