#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// The index of each cell's symbol, in reading order from the highest bits down.
using Board = std::uint64_t;
using Count = std::uint64_t;
const Count UNLIMITED = UINT64_MAX - 1;
// The distance of an impossible case.
const Count NO_PATH = UINT64_MAX;

struct Move {
    unsigned numbers[4];  // As it prints: a row and a column, and for a swap a second pair.
    Board mask;           // The cells that it exchanges or inverts.
};

struct Distances {
    Count least, most;
    bool impossible;
};

enum class Form { count, moves, packed, grid, boards, json };

// DATA

const unsigned CELLS = ROWS * COLUMNS;
const unsigned MOVE_NUMBERS = SWAPS ? 4 : 2;

using Path = std::vector<const Move*>;

struct Case {
    Board start;
    std::vector<Board> ends;
};

// The program cannot do its job. This says nothing about a contestant.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline unsigned shift_of(unsigned cell) { return (CELLS - 1 - cell) * CELL_BITS; }

inline unsigned symbol_at(Board board, unsigned cell) {
    return static_cast<unsigned>(board >> shift_of(cell)) & ((1u << CELL_BITS) - 1);
}

// The first (0) or second (1) cell that a move names.
inline unsigned cell_of(const Move& move, unsigned which) {
    return (move.numbers[2 * which] - 1) * COLUMNS + move.numbers[2 * which + 1] - 1;
}

inline bool is_legal(const Move& move, Board board) {
    return !HAS_BLANK || symbol_at(board, cell_of(move, 0)) == BLANK ||
           symbol_at(board, cell_of(move, 1)) == BLANK;
}

inline Board after(const Move& move, Board board) {
    if (!SWAPS) return board ^ move.mask;
    const unsigned a = cell_of(move, 0), b = cell_of(move, 1);
    const Board change = symbol_at(board, a) ^ symbol_at(board, b);
    return board ^ (change << shift_of(a)) ^ (change << shift_of(b));
}

inline bool is_end(const Case& one, Board board) {
    return std::find(one.ends.begin(), one.ends.end(), board) != one.ends.end();
}

inline std::vector<unsigned> contents_of(Board board) {
    std::vector<unsigned> counts(SYMBOLS.size());
    for (unsigned cell = 0; cell < CELLS; ++cell) ++counts[symbol_at(board, cell)];
    return counts;
}

inline bool has_right_pieces(const Case& one) {
    if (!SWAPS) return true;
    const std::vector<unsigned> own = contents_of(one.start);
    return (CONTENTS.empty() || own == CONTENTS) &&
           (!GOALS.empty() || own == contents_of(one.ends[0]));
}

inline bool contains(const Distances& distances, Count distance) {
    if (distance == NO_PATH) return distances.impossible;
    return distances.least <= distance && distance <= distances.most;
}

// What follows a cell that is not its board's last.
inline const std::string& separator_after(unsigned cell) {
    return (cell + 1) % COLUMNS == 0 ? ROW_SEPARATOR : CELL_SEPARATOR;
}

inline std::string heading_of(Count number) {
    std::string text = HEADING;
    for (std::size_t at = 0; (at = text.find("{}", at)) != std::string::npos;)
        text.replace(at, 2, std::to_string(number));
    return text;
}

// The value of 1 to 19 digits, and otherwise NO_PATH.
inline Count number_in(const std::string& digits) {
    if (digits.empty() || digits.size() > 19) return NO_PATH;
    Count number = 0;
    for (const char digit : digits) {
        if (digit < '0' || digit > '9') return NO_PATH;
        number = number * 10 + static_cast<Count>(digit - '0');
    }
    return number;
}

// Any bytes as printable ASCII, for a message.
inline std::string shown(const std::string& text) {
    std::string result = "`";
    for (const char letter : text) {
        const unsigned byte = static_cast<unsigned char>(letter);
        const char* const hex = "0123456789abcdef";
        if (byte >= ' ' && byte <= '~') result += letter;
        else result += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
    return result + "`";
}

// Takes the bytes of one symbol from a source with peek() and take(). Gives its index, or -1.
template <class Source>
int take_symbol(Source& source) {
    std::string bytes;
    while (source.peek() != EOF) {
        bytes += static_cast<char>(source.peek());
        const auto found = std::find_if(SYMBOLS.begin(), SYMBOLS.end(), [&](const std::string& own) {
            return own[0] == bytes[0] && own.compare(0, bytes.size(), bytes) == 0;
        });
        if (found == SYMBOLS.end()) break;
        source.take();
        if (found->size() == bytes.size()) return static_cast<int>(found - SYMBOLS.begin());
    }
    return -1;
}
