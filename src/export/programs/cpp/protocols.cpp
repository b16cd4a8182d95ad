// How each judge system calls a checker and hears from it. In all, exit 3 is the judge's failure.

using Words = std::vector<std::string>;

// By outcome: how testlib begins its line, and what it says in XML.
const char* const PREFIXES[] = {"ok ", "wrong answer ", "wrong output format ", "FAIL "};
const char* const XML_OUTCOMES[] = {"accepted", "wrong-answer", "presentation-error", "fail"};

struct File {
    std::FILE* const handle;
    File(const std::string& path, const char* mode) : handle(std::fopen(path.c_str(), mode)) {}
    File(const File&) = delete;
    ~File() {
        if (handle) std::fclose(handle);
    }
};

void write_file(const std::string& path, const std::string& text) {
    const File file(path, "wb");
    if (!file.handle || std::fputs(text.c_str(), file.handle) < 0 || std::fflush(file.handle) != 0)
        throw Failure(shown(path) + " cannot be written");
}

// Without the path of an output, it is on stdin.
Ruling judge_files(const std::string& in, const std::string* out, const std::string& ans) {
    try {
        const File input(in, "rb"), answer(ans, "rb");
        if (!input.handle) throw Failure("the input, " + shown(in) + ", cannot be opened");
        if (!answer.handle) throw Failure("the jury's answer, " + shown(ans) + ", cannot be opened");
        if (!out) return judge(input.handle, stdin, answer.handle);
        const File output(*out, "rb");
        if (!output.handle && errno != ENOENT)
            throw Failure("the output, " + shown(*out) + ", cannot be opened");
        return judge(input.handle, output.handle, answer.handle);
    } catch (const Failure& failure) {
        return {JUDGE_FAILURE, failure.what()};
    }
}

std::string line_of(const Ruling& ruling) { return PREFIXES[ruling.outcome] + ruling.reason + "\n"; }

std::string xml_of(const Ruling& ruling) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"";
    xml += XML_OUTCOMES[ruling.outcome] + std::string("\">");
    for (const char letter : ruling.reason) {
        const bool is_markup = letter == '&' || letter == '<' || letter == '>' || letter == '"';
        xml += is_markup ? "&#" + std::to_string(+letter) + ";" : std::string(1, letter);
    }
    return xml + "</result>\n";
}

// Says the ruling on stderr, and gives the exit code.
int conclude(const Ruling& ruling, int accepted, int rejected) {
    std::fputs(line_of(ruling).c_str(), stderr);
    return ruling.outcome == JUDGE_FAILURE ? 3 : ruling.outcome == ACCEPTED ? accepted : rejected;
}

void demand(bool holds, const std::string& usage) {
    if (!holds) throw Failure("this " + PROTOCOL + " checker takes " + usage);
}

// Whether a report seems to be named by a slip, as in `checker tests/*`.
bool is_test_file(const Words& words) {
    const std::string& report = words[3];
    const std::string ending = report.substr(std::min(report.rfind('.'), report.size()));
    if (std::count(words.begin(), words.end(), report) > 1) return true;
    if (ending != ".in" && ending != ".ans") return false;
    const File file(report, "rb");
    return file.handle != nullptr;
}

int testlib(const Words& all) {
    Words words;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (all[index] == "--testset" || all[index] == "--group") ++index;
        else words.push_back(all[index]);
    }
    const bool wants_xml = words.size() == 5 && (words[4] == "-appes" || words[4] == "-APPES");
    demand(words.size() == 3 || words.size() == 4 || wants_xml, "IN OUT ANS [REPORT [-appes]]");
    demand(words.size() == 3 || !is_test_file(words), "a REPORT that is no file of a test");
    Ruling ruling = judge_files(words[0], &words[1], words[2]);
    // Luogu has no verdict for a wrong format.
    if (PROTOCOL == "luogu" && ruling.outcome == BAD_FORMAT) ruling.outcome = WRONG_ANSWER;
    if (words.size() > 3) write_file(words[3], wants_xml ? xml_of(ruling) : line_of(ruling));
    return conclude(ruling, 0, ruling.outcome == BAD_FORMAT ? 2 : 1);
}

int kattis(const Words& words) {
    demand(words.size() >= 3 && !words[2].empty(), "IN ANS FEEDBACK_DIR < OUT");
    const Ruling ruling = judge_files(words[0], nullptr, words[1]);
    write_file(words[2] + "/judgemessage.txt", line_of(ruling));
    return conclude(ruling, 42, 43);
}

int hustoj(const Words& words) {
    demand(words.size() == 3, "IN ANS OUT");
    return conclude(judge_files(words[0], &words[2], words[1]), 0, 1);
}

int cms(const Words& words) {
    demand(words.size() == 3, "IN ANS OUT");
    const Ruling ruling = judge_files(words[0], &words[2], words[1]);
    if (ruling.outcome == JUDGE_FAILURE) throw Failure(ruling.reason);
    // The contestant sees stderr, so it must not give the answer away.
    std::puts(ruling.outcome == ACCEPTED ? "1.0" : "0.0");
    std::fputs(ruling.outcome == ACCEPTED ? "translate:success\n" : "translate:wrong\n", stderr);
    return 0;
}

int lemon(const Words& words) {
    demand(words.size() == 6, "IN OUT ANS FULL_SCORE SCORE_FILE MESSAGE_FILE");
    const Ruling ruling = judge_files(words[0], &words[1], words[2]);
    write_file(words[5], line_of(ruling));
    if (ruling.outcome != JUDGE_FAILURE)
        write_file(words[4], (ruling.outcome == ACCEPTED ? words[3] : "0") + "\n");
    return conclude(ruling, 0, 0);
}

int syzoj() {
    const std::string output = "user_out";
    const Ruling ruling = judge_files("input", &output, "answer");
    if (ruling.outcome != JUDGE_FAILURE) std::puts(ruling.outcome == ACCEPTED ? "100" : "0");
    return conclude(ruling, 0, 0);
}

int main(int count, char** arguments) {
    try {
        const Words words(arguments + 1, arguments + count);
        if (PROTOCOL == "kattis") return kattis(words);
        if (PROTOCOL == "hustoj") return hustoj(words);
        if (PROTOCOL == "cms") return cms(words);
        if (PROTOCOL == "lemon") return lemon(words);
        if (PROTOCOL == "syzoj") return syzoj();
        return testlib(words);
    } catch (const std::exception& failure) {
        return conclude({JUDGE_FAILURE, failure.what()}, 3, 3);
    }
}
