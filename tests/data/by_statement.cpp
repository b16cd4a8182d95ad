// Solves the problem that its first argument names, and aborts on any line that the statement does
// not promise. With the second argument `other` it prints another right answer, or where only one is
// right, that one with other white space. With `wrong` it makes a mistake that solvers really make.
#include <algorithm>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

string problem, mode;

void need(bool holds) {
    if (!holds) exit(9);
}

string line() {
    string text;
    need(getline(cin, text) && !cin.eof());
    return text;
}

int count_up_to(int most) {
    const string text = line();
    need(to_string(atoi(text.c_str())) == text && atoi(text.c_str()) <= most);
    return stoi(text);
}

string board(int lines, size_t width, bool is_spaced, const string& symbols) {
    string cells;
    while (lines--) {
        const string text = line();
        need(text.size() == (is_spaced ? 2 * width - 1 : width));
        for (size_t at = 0; at < text.size(); ++at) {
            if (is_spaced && at % 2) need(text[at] == ' ');
            else need(symbols.find(text[at]) != string::npos), cells += text[at];
        }
    }
    return cells;
}

void print(const string& answer) { cout << answer << (mode == "other" ? " \r\n" : "\n"); }
void print(int count) { print(to_string(count + (mode == "wrong" && count > 4))); }

// An iterative deepening search that tries the ways of the blank in their order.
struct Sliding {
    int columns;
    string cells, goal;
    char blank;
    string ways, path = "";

    bool is_solvable() const {
        int disorder = 0;
        for (string tiles : {cells, goal}) {
            tiles.erase(tiles.find(blank), 1);
            for (size_t a = 0; a < tiles.size(); ++a)
                for (size_t b = 0; b < a; ++b) disorder += tiles[b] > tiles[a];
        }
        return disorder % 2 == 0;
    }

    // A knight is one move from a cell of its colour at least, and a tile as far as its cell is.
    int away(char tile, int cell) const {
        if (columns == 5) return tile != goal[cell];
        const int home = goal.find(tile);
        return abs(home / columns - cell / columns) + abs(home % columns - cell % columns);
    }

    bool reaches(int at, int before, int estimate, int left) {
        if (estimate == 0) return true;
        for (const char way : ways) {
            const int index = string("udlr01234567").find(way);
            const int downs[] = {-1, 1, 0, 0, 1, 1, -1, -1, 2, 2, -2, -2};
            const int rights[] = {0, 0, -1, 1, 2, -2, 2, -2, 1, -1, 1, -1};
            const int row = at / columns + downs[index], column = at % columns + rights[index];
            const int to = row * columns + column;
            if (column < 0 || column >= columns || to < 0 || to >= int(cells.size()) || to == before) continue;
            const int next = estimate - away(cells[to], to) + away(cells[to], at);
            if (next >= left) continue;
            swap(cells[at], cells[to]), path += way;
            if (reaches(to, at, next, left - 1)) return true;
            swap(cells[at], cells[to]), path.pop_back();
        }
        return false;
    }

    bool solve(int most) {
        int estimate = 0;
        for (size_t cell = 0; cell < cells.size(); ++cell)
            if (cells[cell] != blank) estimate += away(cells[cell], cell);
        for (int depth = estimate; depth <= most; ++depth)
            if (reaches(cells.find(blank), -1, estimate, depth)) return true;
        return false;
    }
};

void eight_in_letters() {
    Sliding puzzle = {3, board(1, 9, true, "12345678x"), "12345678x", 'x', mode == "other" ? "rldu" : "udlr"};
    if (!puzzle.is_solvable()) return print("unsolvable");
    need(puzzle.solve(31));
    // A detour is right at POJ and HDU, and is the mistake at AcWing. The mistake at the first two is to
    // name the way of the tile.
    const bool wants_shortest = problem == "acwing179";
    if (mode == (wants_shortest ? "wrong" : "other")) puzzle.path += "ulrd";
    if (mode == "wrong" && !wants_shortest)
        for (char& way : puzzle.path) way = "durl"[string("udlr").find(way)];
    print(puzzle.path);
}

void eight_in_pairs() {
    for (int cases = count_up_to(200), number = 1; number <= cases; ++number) {
        const string start = board(1, 9, false, "12345678X"), target = board(1, 9, false, "12345678X");
        Sliding puzzle = {3, start, target, 'X', mode == "wrong" ? "udlr" : "dlru"};
        need(puzzle.is_solvable() && puzzle.solve(31));
        print("Case " + to_string(number) + ": " + to_string(puzzle.path.size()));
        print(puzzle.path);
    }
}

void count_slides(int columns, const string& cells, const string& goal) {
    Sliding puzzle = {columns, cells, goal, '0', "udlr"};
    need(puzzle.solve(36));
    print(puzzle.path.size());
}

void knights() {
    for (int cases = count_up_to(13); cases--;) {
        Sliding puzzle = {5, board(5, 5, false, "01 "), "111110111100 110000100000", ' ', "01234567"};
        if (!puzzle.solve(mode == "wrong" ? 9 : 10)) print("Unsolvable in less than 11 move(s).");
        else print("Solvable in " + to_string(puzzle.path.size()) + " move(s).");
    }
}

// The mistake is to search from the target, as if the moves could be undone.
void magic_squares() {
    string start = "12345678", target = board(1, 8, true, start);
    if (mode == "wrong") swap(start, target);
    map<string, string> paths = {{start, ""}};
    for (deque<string> queue = {start}; !paths.count(target); queue.pop_front()) {
        const string top = queue[0].substr(0, 4), bottom = queue[0].substr(4);
        string turned = queue[0];
        turned[2] = top[1], turned[5] = top[2], turned[6] = bottom[1], turned[1] = bottom[2];
        const string results[] = {string(queue[0].rbegin(), queue[0].rend()),
                                  top[3] + top.substr(0, 3) + bottom.substr(1) + bottom[0], turned};
        for (int move = 0; move < 3; ++move)
            if (paths.emplace(results[move], paths[queue[0]] + "ABC"[move]).second) queue.push_back(results[move]);
    }
    print(to_string(paths[target].size()));
    print(paths[target]);
}

// Tries every way to press the first row, after which each lamp decides the press below it.
int fewest_presses(int columns, const string& cells, char goal) {
    const int size = cells.size();
    int fewest = 99;
    for (int top = 0; top < 1 << columns; ++top) {
        vector<bool> is_wrong;
        for (const char cell : cells) is_wrong.push_back(cell != goal);
        int presses = 0;
        for (int cell = 0; cell < size; ++cell) {
            if (cell < columns ? !(top >> cell & 1) : !is_wrong[cell - columns]) continue;
            ++presses;
            for (int other = 0; other < size; ++other)
                if (abs(other / columns - cell / columns) + abs(other % columns - cell % columns) < 2) is_wrong[other].flip();
        }
        if (count(is_wrong.begin(), is_wrong.end(), true) == 0) fewest = min(fewest, presses);
    }
    need(fewest < 99 || problem == "acwing95");
    return fewest;
}

int main(int, char** words) {
    problem = words[1], mode = words[2];
    if (problem == "poj1077" || problem == "acwing179") eight_in_letters();
    if (problem == "hdu1043")
        while (cin.peek() != EOF) eight_in_letters();
    if (problem == "hdu3567") eight_in_pairs();
    if (problem == "alds1_13_b") count_slides(3, board(3, 3, true, "012345678"), "123456780");
    if (problem == "aoj0121")
        while (cin.peek() != EOF) count_slides(4, board(1, 8, true, "01234567"), "01234567");
    if (problem == "knightsfen" || problem == "uva10422") knights();
    if (problem == "p2730") magic_squares();
    if (problem == "p2040") print(fewest_presses(3, board(3, 3, true, "01"), '1'));
    if (problem == "poj3185") print(fewest_presses(1, board(1, 20, true, "01"), '0'));
    if (problem == "flipfive")
        for (int cases = count_up_to(50); cases--;) print(fewest_presses(3, board(3, 3, false, ".*"), '.'));
    if (problem == "acwing95") {
        for (int cases = count_up_to(500); cases--;) {
            const int presses = fewest_presses(5, board(5, 5, false, "01"), '1');
            print(presses > 6 ? -1 : presses);
            need(cases == 0 || line().empty());
        }
    }
    need(cin.peek() == EOF);
}
