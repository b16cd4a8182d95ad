// A file as UTF-8 without a byte order mark, in constant memory. It may be UTF-16 with a mark.
class Text {
public:
    Text(std::FILE* source, const std::string& called) : file(source), name(called) {
        for (int byte; held.size() < 3 && (byte = next_byte()) != EOF;) {
            held += static_cast<char>(byte);
            is_big_endian = held == "\xfe\xff";
            is_wide = is_big_endian || held == "\xff\xfe";
            if (is_wide) break;
        }
        if (is_wide || held == "\xef\xbb\xbf") held.clear();
    }

    int peek() {
        if (held.empty() && is_wide) hold_wide();
        if (held.empty() && !is_wide) {
            const int byte = next_byte();
            if (byte != EOF) held += static_cast<char>(byte);
        }
        return held.empty() ? EOF : static_cast<unsigned char>(held[0]);
    }

    // Drops the byte that peek() gave.
    void take() {
        line_ends = is_space(held[0]) ? line_ends + (held[0] == '\n') : 0;
        after_space = held[0] == ' ';
        held.erase(0, 1);
    }

    bool is_after_space() const { return after_space; }

    // Whether the line that begins after so many more line feeds has no further word. If so, the
    // text goes on from the end of that line.
    bool has_empty_line(Count line_ends_before) {
        skip_space();
        if (peek() == EOF) return true;
        if (line_ends <= line_ends_before) return false;
        line_ends -= line_ends_before;
        return true;
    }

    // DOS tools end a file with Ctrl-Z, so it is white space if only white space follows.
    void skip_space() {
        for (; is_space(peek()); take()) after_control_z = after_control_z || peek() == CONTROL_Z;
    }

    // Empty at the end. A word that is longer than any valid one is cut.
    std::string word(std::size_t most_bytes = MAX_WORD_BYTES) {
        skip_space();
        std::string result = after_control_z && peek() != EOF ? "\x1a" : "";
        for (; peek() != EOF && !is_space(peek()); take()) {
            if (result.size() >= most_bytes) return result + "...";
            result += static_cast<char>(peek());
        }
        return result;
    }

private:
    enum { CONTROL_Z = 0x1a, MAX_WORD_BYTES = 24, INVALID = 0xfffd };
    std::FILE* file;
    std::string name, held;
    bool is_wide = false, is_big_endian = false, after_control_z = false, after_space = false;
    // The line feeds since the last word that no empty line has accounted for.
    Count line_ends = 0;

    static bool is_space(int byte) {
        return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f' ||
               byte == CONTROL_Z;
    }

    int next_byte() {
        const int byte = std::getc(file);
        if (byte == EOF && std::ferror(file)) throw Failure(name + " cannot be read");
        return byte;
    }

    int next_unit() {
        const int first = next_byte();
        if (first == EOF) return EOF;
        const int second = next_byte();
        if (second == EOF) return INVALID;
        return is_big_endian ? first << 8 | second : second << 8 | first;
    }

    void hold_wide() {
        int point = next_unit();
        if (point == EOF) return;
        if (point >> 10 == 0xd800 >> 10) {
            const int low = next_unit();
            if (low < 0xdc00 || low > 0xdfff) point = INVALID;
            else point = 0x10000 + ((point - 0xd800) << 10) + (low - 0xdc00);
        }
        const int tail = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        const int lead[] = {0, 0xc0, 0xe0, 0xf0};
        held += static_cast<char>(lead[tail] | point >> (6 * tail));
        for (int left = tail - 1; left >= 0; --left)
            held += static_cast<char>(0x80 | (point >> (6 * left) & 0x3f));
    }
};

// The cases of an input, with any white space between their cells.
class Input {
public:
    explicit Input(std::FILE* file) : text(file, "the input") {
        if (COUNTED && (total = number_in(text.word())) == NO_PATH)
            throw Failure("the input does not begin with its number of cases");
    }

    bool next(Case& one) {
        text.skip_space();
        const bool is_over = text.peek() == EOF;
        if (COUNTED ? done == total : is_over) {
            if (!is_over) throw Failure("the input goes on after its last case");
            return false;
        }
        ++done;
        one = case_of(board());
        if (one.ends.empty()) {
            skip(BOARD_SEPARATOR);
            one.ends.push_back(board());
        }
        return true;
    }

private:
    Text text;
    Count total = 0, done = 0;

    void skip(const std::string& separator) {
        text.skip_space();
        for (const char mark : separator) {
            if (text.peek() == mark) text.take();
            text.skip_space();
        }
    }

    // A space that is a symbol has been skipped if it begins a line, and may be missing if it ends one.
    int symbol_in(unsigned cell) {
        const bool begins_line = cell == 0 || !separator_after(cell - 1).empty();
        const bool is_line_over = text.peek() == '\n' || text.peek() == '\r' || text.peek() == EOF;
        if (SPACE >= 0 && (begins_line ? text.is_after_space() : is_line_over)) return SPACE;
        return take_symbol(text);
    }

    Board board() {
        Board cells = 0;
        for (unsigned cell = 0; cell < CELLS; ++cell) {
            const int symbol = symbol_in(cell);
            if (symbol < 0)
                throw Failure("the input: case " + std::to_string(done) + " lacks a cell's symbol");
            cells = cells << CELL_BITS | static_cast<Board>(symbol);
            if (cell + 1 < CELLS && (SPACE < 0 || !separator_after(cell).empty())) skip(separator_after(cell));
        }
        return cells;
    }
};
