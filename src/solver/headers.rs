//! The standard headers that a C++ source may use on its judge without including them.
//!
//! Older compilers included many headers from within others, such as `<cstring>` from `<iostream>`.
//! Only those that the errors call for are added, since each brings names that may clash with the
//! source's own.

/// GCC's header that includes every other. Other compilers, such as that of macOS, lack it.
pub(super) const EVERYTHING: &str = "bits/stdc++.h";

/// What stands in for [`EVERYTHING`].
pub(super) const STAND_INS: &str = "algorithm array bitset cassert cctype cfloat chrono cinttypes \
    climits cmath complex cstddef cstdint cstdio cstdlib cstring ctime deque fstream functional \
    iomanip iostream iterator limits list map memory numeric queue random set sstream stack \
    stdexcept string tuple unordered_map unordered_set utility valarray vector";

/// Each header that older compilers supplied unasked, and its names that solvers use.
const SUPPLIED: [(&str, &str); 14] = [
    (
        "algorithm",
        "binary_search copy count count_if equal fill fill_n find find_if for_each lower_bound \
         make_heap max max_element min min_element next_permutation pop_heap prev_permutation \
         push_heap reverse rotate sort stable_sort transform unique upper_bound",
    ),
    ("array", "array"),
    ("cctype", "isalnum isalpha isdigit islower isspace isupper tolower toupper"),
    ("climits", "CHAR_BIT INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN SHRT_MAX UINT_MAX"),
    ("cmath", "ceil fabs floor log log10 log2 pow round sqrt"),
    (
        "cstdint",
        "INT32_MAX INT64_MAX int16_t int32_t int64_t int8_t uint16_t uint32_t uint64_t uint8_t",
    ),
    (
        "cstdio",
        "EOF FILE fclose fflush fgets fopen fprintf fread freopen fscanf getchar printf putchar \
         puts scanf sprintf sscanf stderr stdin stdout",
    ),
    ("cstdlib", "abs atoi calloc exit free labs malloc qsort rand srand strtol system"),
    (
        "cstring",
        "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strlen strncmp strncpy \
         strstr strtok",
    ),
    ("ctime", "CLOCKS_PER_SEC clock time"),
    ("functional", "function greater less"),
    ("limits", "numeric_limits"),
    ("string", "getline string"),
    ("utility", "make_pair pair swap"),
];

/// The headers that would supply what the compiler's errors miss.
pub(super) fn called_for(messages: &str) -> Vec<&'static str> {
    let is_error = |line: &&str| {
        !line.starts_with(' ') && !line.contains("warning:") && !line.contains("note:")
    };
    let errors = || messages.lines().filter(is_error);
    if errors().any(|line| line.contains(EVERYTHING)) {
        return vec![EVERYTHING];
    }
    let missing = Vec::from_iter(errors().filter_map(first_quoted_name));
    let supplies = |names: &str| names.split(' ').any(|name| missing.contains(&name));
    SUPPLIED.iter().filter(|(_, names)| supplies(names)).map(|&(header, _)| header).collect()
}

/// GCC and Clang both quote the unknown name first, as in `'memset' was not declared`.
fn first_quoted_name(line: &str) -> Option<&str> {
    let quoted = line.split_once(": ")?.1.split_once(['\'', '‘', '"'])?.1;
    let name = quoted.strip_prefix("std::").unwrap_or(quoted);
    name.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').next()
}
