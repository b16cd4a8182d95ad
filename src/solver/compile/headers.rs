//! The standard headers that a C++ source may use on its judge without including them.
//!
//! Older compilers included many headers from within others, such as `<cstring>` from `<iostream>`.
//! Only those that the errors call for are added, since each brings names that may clash with the
//! source's own.

/// GCC's header that includes every other. Other compilers, such as that of macOS, lack it.
pub(super) const EVERYTHING: &str = "bits/stdc++.h";

/// The headers that are included in place of [`EVERYTHING`].
pub(super) const STAND_INS: &str = "algorithm array bitset cassert cctype cfloat chrono cinttypes \
    climits cmath complex cstddef cstdint cstdio cstdlib cstring ctime deque fstream functional \
    iomanip iostream iterator limits list map memory numeric queue random set sstream stack \
    stdexcept string tuple unordered_map unordered_set utility valarray vector";

/// Each header that older compilers supplied unasked, and its names that solvers use.
const SUPPLIED: [(&str, &str); 18] = [
    (
        "algorithm",
        "adjacent_find all_of any_of binary_search copy copy_backward count count_if equal \
         equal_range fill fill_n find find_end find_first_of find_if for_each generate includes \
         inplace_merge is_sorted iter_swap lexicographical_compare lower_bound make_heap max \
         max_element merge min min_element mismatch next_permutation none_of nth_element \
         partial_sort partition pop_heap prev_permutation push_heap random_shuffle remove remove_if \
         replace replace_if reverse reverse_copy rotate search set_difference set_intersection \
         set_union sort sort_heap stable_partition stable_sort swap_ranges transform unique \
         upper_bound",
    ),
    ("array", "array"),
    ("cassert", "assert"),
    (
        "cctype",
        "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper \
         isxdigit tolower toupper",
    ),
    ("cfloat", "DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN"),
    (
        "climits",
        "CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_LONG_MAX \
         LONG_LONG_MIN LONG_MAX LONG_MIN SCHAR_MAX SCHAR_MIN SHRT_MAX SHRT_MIN UCHAR_MAX UINT_MAX \
         ULLONG_MAX ULONG_LONG_MAX ULONG_MAX USHRT_MAX",
    ),
    (
        "cmath",
        "HUGE_VAL INFINITY M_PI acos asin atan atan2 cbrt ceil cos exp exp2 fabs floor fmax fmin \
         fmod frexp hypot ldexp llround log log10 log2 lround modf pow powf powl round sin sqrt \
         sqrtf sqrtl tan trunc",
    ),
    (
        "cstdint",
        "INT16_MAX INT32_MAX INT32_MIN INT64_MAX INT64_MIN INT8_MAX SIZE_MAX UINT16_MAX UINT32_MAX \
         UINT64_C UINT64_MAX UINT8_MAX int16_t int32_t int64_t int8_t int_fast32_t int_fast64_t \
         intptr_t uint16_t uint32_t uint64_t uint8_t uint_fast16_t uint_fast32_t uint_fast64_t \
         uint_fast8_t uintptr_t",
    ),
    (
        "cstdio",
        "BUFSIZ EOF FILE SEEK_END SEEK_SET fclose feof fflush fgetc fgets fopen fprintf fputc fputs \
         fread freopen fscanf fseek ftell fwrite getc getchar getchar_unlocked gets perror printf \
         putc putchar putchar_unlocked puts rewind scanf setbuf setvbuf snprintf sprintf sscanf \
         stderr stdin stdout ungetc",
    ),
    (
        "cstdlib",
        "EXIT_FAILURE EXIT_SUCCESS RAND_MAX abort abs atexit atof atoi atol atoll bsearch calloc \
         div exit free getenv labs llabs malloc qsort rand realloc srand strtod strtol strtoll \
         strtoul strtoull system",
    ),
    (
        "cstring",
        "bcopy bzero ffs memchr memcmp memcpy memmove memset strcasecmp strcat strchr strcmp \
         strcoll strcpy strcspn strdup strerror strlen strncasecmp strncat strncmp strncpy strnlen \
         strpbrk strrchr strspn strstr strtok strxfrm",
    ),
    ("ctime", "CLOCKS_PER_SEC clock clock_t difftime time time_t"),
    ("functional", "function greater less"),
    ("iterator", "back_inserter istream_iterator ostream_iterator"),
    ("limits", "numeric_limits"),
    ("memory", "auto_ptr make_shared make_unique shared_ptr unique_ptr"),
    ("string", "getline string"),
    ("utility", "exchange make_pair pair swap"),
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

/// The name that an error is about. GCC and Clang both quote it first, as in `'memset' was not
/// declared`.
fn first_quoted_name(line: &str) -> Option<&str> {
    let quoted = line.split_once(": ")?.1.split_once(['\'', '‘', '"'])?.1;
    let name = quoted.strip_prefix("std::").unwrap_or(quoted);
    name.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').next()
}
