std::string distance_text(Count distance) {
    return distance == NO_PATH ? shown(IMPOSSIBLE) : std::to_string(distance);
}

std::string case_label(const std::vector<Case>& cases, std::size_t index) {
    return cases.size() > 1 ? "case " + std::to_string(index + 1) + ": " : "";
}

std::vector<Case> read_cases(std::FILE* file) {
    Input input(file);
    std::vector<Case> cases;
    for (Case one; input.next(one); cases.push_back(one)) {
        if (STATES_CONTENTS && !has_right_pieces(one))
            throw Failure("the input: case " + std::to_string(cases.size() + 1) + " has wrong pieces");
    }
    const Count count = cases.size();
    if (count == 0 || (STATES_CASES && (count < LEAST_CASES || count > MOST_CASES)))
        throw Failure("the input may not have " + std::to_string(count) + " cases");
    return cases;
}

std::vector<Answer> read_jury_as(bool has_moves, std::FILE* file, const std::vector<Case>& cases) {
    Text text(file, "the jury's answer");
    std::vector<Answer> answers;
    const bool needs_no_word = FORM == Form::names && !COUNT_FIRST && words_of(HEADING).empty() &&
        std::all_of(cases.begin(), cases.end(), [](const Case& one) { return is_end(one, one.start); });
    text.skip_space();
    if (text.peek() == EOF && !needs_no_word) return answers;
    for (const Case& one : cases) answers.push_back(read_answer(text, has_moves, one, answers.size() + 1));
    expect_end(text);
    return answers;
}

// The jury's answers; none if its file is empty. It may leave out the moves.
std::vector<Answer> read_jury(std::FILE* file, const std::vector<Case>& cases) {
    std::vector<Answer> answers;
    try {
        answers = read_jury_as(FORM != Form::count, file, cases);
    } catch (const Ruling& fault) {
        const Failure wrong("the jury's answer is wrong: " + fault.reason);
        if (std::fseek(file, 0, SEEK_SET) != 0) throw wrong;
        try {
            answers = read_jury_as(false, file, cases);
        } catch (const Ruling&) {
            throw wrong;
        }
    }
    for (std::size_t index = 0; index < answers.size(); ++index) {
        const Count distance = answers[index].length;
        // Where any path is right, the length of the jury's need not be the distance.
        if (ACCEPT == Accept::any && distance > 0 && distance != NO_PATH) continue;
        const bool may_be_far = distance == NO_PATH && ALLOWED.most > IMPOSSIBLE_ABOVE;
        if ((distance == 0) != is_end(cases[index], cases[index].start) ||
            !(may_be_far || contains(ALLOWED, distance))) {
            throw Failure(case_label(cases, index) + "the jury's answer, " + distance_text(distance) +
                          ", does not suit the input or the problem");
        }
    }
    return answers;
}

// Compares two shortest paths from this board, of which only the earlier in the order is right.
void compare_order(Board board, const Path& claimed, const Path& jury) {
    if (jury.size() != claimed.size()) throw Failure("the jury's answer lacks its moves, so the first path is not known");
    for (std::size_t done = 0; done < jury.size(); board = after(*jury[done++], board)) {
        const Choice &found = choice_for(claimed[done], board), &expected = choice_for(jury[done], board);
        if (&found == &expected) continue;
        const std::string move = "move " + std::to_string(done + 1) + " is " + shown(WORDS[found.word]);
        if (&found > &expected)
            throw Ruling{WRONG_ANSWER, "not the first path: " + move + " where " + shown(WORDS[expected.word]) + " comes earlier"};
        throw Ruling{JUDGE_FAILURE, "the contestant's " + move + ", which comes before the jury's"};
    }
}

// Compares an answer with the jury's. A bare count proves nothing, so there the jury is believed.
void compare(const Case& one, const Answer& answer, const Answer& jury_answer) {
    const Count claimed = answer.length, jury = jury_answer.length;
    if (claimed == jury && ACCEPT == Accept::first) compare_order(one.start, answer.path, jury_answer.path);
    if (claimed == jury) return;
    const std::string found = distance_text(claimed), expected = distance_text(jury);
    if (FORM == Form::count || claimed == NO_PATH || (jury == NO_PATH && claimed > IMPOSSIBLE_ABOVE))
        throw Ruling{WRONG_ANSWER, "wrong count: expected " + expected + ", found " + found};
    if (ACCEPT == Accept::any && jury != NO_PATH) {
        if (claimed <= std::max(MAX_MOVES, jury)) return;
        throw Ruling{WRONG_ANSWER, "too long: " + found + " moves where the limit is " + std::to_string(MAX_MOVES)};
    }
    if (claimed > jury)
        throw Ruling{WRONG_ANSWER, "too long: " + found + " moves where " + expected + " will do"};
    throw Ruling{JUDGE_FAILURE, "the contestant needs " + found + " moves, and the jury says " + expected};
}

// `output` is null if the contestant wrote no file.
Ruling judge(std::FILE* input, std::FILE* output, std::FILE* answer) {
    const std::vector<Case> cases = read_cases(input);
    const std::vector<Answer> jury = read_jury(answer, cases);
    if (!output) return {BAD_FORMAT, "there is no output file"};
    Text text(output, "the output");
    std::size_t index = 0;
    try {
        for (; index < cases.size(); ++index) {
            const Answer claimed = read_answer(text, FORM != Form::count, cases[index], index + 1);
            if (!jury.empty()) compare(cases[index], claimed, jury[index]);
        }
        --index;
        expect_end(text);
    } catch (const Ruling& fault) {
        return {fault.outcome, case_label(cases, index) + fault.reason};
    }
    if (jury.empty()) throw Failure("the jury's answer is empty, so the fewest moves are not known");
    if (cases.size() == 1) return {ACCEPTED, "the answer is " + distance_text(jury[0].length)};
    return {ACCEPTED, std::to_string(cases.size()) + " answers"};
}
