enum Outcome { ACCEPTED, WRONG_ANSWER, BAD_FORMAT, JUDGE_FAILURE };

// A faulty answer throws one.
struct Ruling {
    Outcome outcome;
    std::string reason;
};

[[noreturn]] void bad_format(const std::string& expected, const std::string& word) {
    const std::string found = word.empty() ? "the end of the output" : shown(word);
    throw Ruling{BAD_FORMAT, "expected " + expected + ", found " + found};
}

// Whether the word is a 64-bit integer in its one plain spelling: no plus sign, no leading zero.
bool is_integer(const std::string& word) {
    const bool is_negative = !word.empty() && word[0] == '-';
    const std::string digits = word.substr(is_negative ? 1 : 0);
    const Count most = static_cast<Count>(INT64_MAX) + (is_negative ? 1 : 0);
    return word == "0" || (number_in(digits) <= most && digits[0] != '0');
}

std::vector<std::string> words_of(const std::string& text) {
    std::vector<std::string> words;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \n", at)) != std::string::npos;) {
        const std::size_t end = std::min(text.find_first_of(" \n", at), text.size());
        words.push_back(text.substr(at, end - at));
        at = end;
    }
    return words;
}

// Reads the words of `wording`, but for the first `done` of them.
void expect_words(Text& text, const std::string& wording, std::size_t done) {
    const std::vector<std::string> words = words_of(wording);
    for (; done < words.size(); ++done) {
        const std::string word = text.word();
        if (word != words[done]) bad_format(shown(words[done]), word);
    }
}

void expect_end(Text& text) {
    const std::string word = text.word();
    if (!word.empty()) bad_format("the end of the output", word);
}

struct Answer {
    Count length;  // NO_PATH if it says that the case is impossible.
    Path path;     // It is kept only where the order of the moves matters.
};

// The moves of an answer so far. All are read first, as a fault of form outranks an illegal move.
struct Replay {
    Board board;
    Answer answer;
    std::string illegal;

    // `move` is null if the puzzle has none that is written so.
    void play(const Move* move, const std::string& written, bool is_name = false) {
        ++answer.length;
        if (move && is_legal(*move, board)) {
            board = after(*move, board);
            if (ACCEPT == Accept::first) answer.path.push_back(move);
        } else if (illegal.empty()) {
            illegal = std::to_string(answer.length) + ", " + shown(written) +
                      (is_name ? ", cannot be made on this board" : ", is not a move of this puzzle");
        }
    }

    void play_name(const std::string& name) {
        const Choice* found = first_choice(board, [&](const Choice& choice) { return WORDS[choice.word] == name; });
        play(found ? &MOVES[found->move] : nullptr, name, std::count(WORDS.begin(), WORDS.end(), name) > 0);
    }
};

// Plays the move whose coordinates come next, with a swap's cells in either order.
void read_coordinates(Text& text, Replay& replay) {
    Count numbers[4] = {};
    std::string written = FORM == Form::packed ? text.word() : "";
    if (FORM == Form::packed && (written.size() != MOVE_NUMBERS || number_in(written) == NO_PATH))
        bad_format("a move, one digit for each coordinate", written);
    for (unsigned index = 0; index < MOVE_NUMBERS; ++index) {
        const std::string word = FORM == Form::packed ? written.substr(index, 1) : text.word();
        if (!is_integer(word)) bad_format("a coordinate of a move", word);
        if (FORM != Form::packed) written += (index > 0 ? " " : "") + word;
        numbers[index] = number_in(word);
    }
    const Count turned[4] = {numbers[2], numbers[3], numbers[0], numbers[1]};
    const auto found = std::find_if(MOVES.begin(), MOVES.end(), [&](const Move& move) {
        return std::equal(numbers, numbers + 4, move.numbers) ||
               (RULE == Rule::swap && std::equal(turned, turned + 4, move.numbers));
    });
    replay.play(found == MOVES.end() ? nullptr : &*found, written);
}

// Plays the names that one word joins. The longest name that fits need not be the right one, so the
// word is first read from its end, to learn at which places a reading can go on.
void play_joined(const std::string& word, Replay& replay) {
    std::vector<const std::string*> name_at(word.size());
    for (std::size_t at = word.size(); at-- > 0;) {
        for (const std::string& name : WORDS) {
            const std::size_t end = at + name.size();
            if (word.compare(at, name.size(), name) == 0 && (end == word.size() || name_at[end])) name_at[at] = &name;
        }
    }
    if (word.empty() || !name_at[0]) bad_format("moves in one word of at most 1 MiB", word.substr(0, 40));
    for (std::size_t at = 0; at < word.size(); at += name_at[at]->size()) replay.play_name(*name_at[at]);
}

// Makes the presses of a grid that begins with `word`.
void press_grid(Text& text, std::string word, Replay& replay) {
    for (const Move& press : MOVES) {
        if (&press != &MOVES[0]) word = text.word();
        if (word != "0" && word != "1") bad_format("a cell of the grid, 0 or 1", word);
        if (word == "1") replay.play(&press, word);
    }
}

void read_counted_moves(Text& text, Count count, Replay& replay) {
    if (MOVE_SEPARATOR.empty() && count > 0) {
        const std::string word = text.word(MAX_PATH_BYTES);
        play_joined(word, replay);
        if (replay.answer.length != count) bad_format(std::to_string(count) + " moves", word.substr(0, 40));
    }
    while (replay.answer.length < count) {
        if (FORM != Form::names && RULE != Rule::permute) {
            read_coordinates(text, replay);
            continue;
        }
        const std::string name = text.word();
        if (name.empty()) bad_format("the name of a move", name);
        replay.play_name(name);
    }
}

// Reads a line of moves that has no count. The result is false if the line says impossible instead.
bool read_line_of_moves(Text& text, const Case& one, Count number, Replay& replay) {
    // A solved case needs no moves, so there an empty line is an answer and is not skipped.
    std::string before = (number > 1 ? "\n" + BETWEEN_ANSWERS : "") + HEADING;
    before.erase(0, before.find_last_not_of(" \n") + 1);
    const Count line_ends = static_cast<Count>(std::count(before.begin(), before.end(), '\n'));
    if (is_end(one, one.start) && text.has_empty_line(line_ends)) return true;

    const std::string word = MOVE_SEPARATOR.empty() ? text.word(MAX_PATH_BYTES) : text.word();
    if (word.empty()) bad_format("moves or " + shown(IMPOSSIBLE), word);
    if (word == IMPOSSIBLE.substr(0, IMPOSSIBLE.find_first_of(" \n"))) return expect_words(text, IMPOSSIBLE, 1), false;
    if (MOVE_SEPARATOR.empty()) return play_joined(word, replay), true;
    for (replay.play_name(word); !text.has_empty_line(0);) replay.play_name(text.word());
    return true;
}

// Reads a count in its sentence, and gives its digits, or nothing for an impossible case. Both wordings
// may begin alike, and the first word in which they differ decides.
std::string read_claim(Text& text, const std::string& sentence) {
    const std::vector<std::string> words = words_of(sentence), rival = words_of(IMPOSSIBLE);
    std::string count;
    bool are_alike = true;
    for (std::size_t done = 0; done < words.size(); ++done) {
        const std::string word = text.word(), &expected = words[done];
        if (are_alike && done < rival.size() && rival[done] != expected) {
            if (word == rival[done]) return expect_words(text, IMPOSSIBLE, done + 1), "";
            are_alike = false;
        }
        const std::size_t at = expected.find("{}");
        std::string whole = expected;
        if (at != std::string::npos && word.size() + 2 > expected.size()) {
            count = word.substr(at, word.size() + 2 - expected.size());
            whole.replace(at, 2, count);
        }
        if (word != whole || (at != std::string::npos && !is_integer(count)))
            bad_format((sentence == "{}" ? "a count" : shown(sentence)) + " or " + shown(IMPOSSIBLE), word);
    }
    return count;
}

// The next answer, in the problem's form or as a bare count. Its moves prove that they are enough.
Answer read_answer(Text& text, bool has_moves, const Case& one, Count number) {
    expect_words(text, filled(HEADING, number), 0);
    Replay replay = {one.start, {0, {}}, ""};
    if (has_moves && FORM == Form::names && !COUNT_FIRST) {
        if (!read_line_of_moves(text, one, number, replay)) return {NO_PATH, {}};
    } else {
        const bool is_grid = has_moves && FORM == Form::grid;
        const std::string count = read_claim(text, is_grid ? "{}" : COUNT_TEXT);
        if (count.empty()) return {NO_PATH, {}};
        if (count[0] == '-') throw Ruling{WRONG_ANSWER, "wrong count: " + count + " is negative"};
        if (is_grid) press_grid(text, count, replay);
        else if (has_moves) read_counted_moves(text, number_in(count), replay);
        else replay.answer.length = number_in(count);
    }
    if (!replay.illegal.empty()) throw Ruling{WRONG_ANSWER, "illegal move: move " + replay.illegal};
    if (has_moves && !is_end(one, replay.board))
        throw Ruling{WRONG_ANSWER, "goal missed: the moves are legal, but they end on another board"};
    if (replay.answer.length > IMPOSSIBLE_ABOVE && !(has_moves && ACCEPT == Accept::any)) {
        throw Ruling{WRONG_ANSWER, "wrong count: above " + std::to_string(IMPOSSIBLE_ABOVE) +
                                       " the answer is " + shown(IMPOSSIBLE)};
    }
    return replay.answer;
}
