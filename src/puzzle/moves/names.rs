//! What the names of moves must be like, and how a word of joined names is taken apart.

use std::collections::{BTreeSet, VecDeque};

/// The longest name of a move. The judge cuts a solver's words only past this length.
pub(super) const MAX_NAME_BYTES: usize = 16;

/// The index of the first name that is unfit, repeated or ambiguous, with the cause.
pub(crate) fn names_fault(names: &[&str]) -> Option<(usize, String)> {
    for (index, name) in names.iter().enumerate() {
        let is_hidden = |letter: char| letter.is_whitespace() || letter.is_control();
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) || name.contains(is_hidden) {
            let remedy = format!("give 1 to {MAX_NAME_BYTES} bytes without white space");
            return Some((index, format!("{name:?} is no name for a move; {remedy}")));
        }
        if names[..index].contains(name) {
            return Some((index, format!("two moves are called {name:?}; rename one")));
        }
    }
    // Names that are numbers are written with separators, so 12 is never 1 and 2. A problem that joins
    // them is checked where its `move_separator` is read.
    let are_numbers = names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_digit()));
    if are_numbers { None } else { joining_fault(names) }
}

/// The index of a name that makes some word of joined names ambiguous, with the cause.
pub(crate) fn joining_fault(names: &[&str]) -> Option<(usize, String)> {
    let ways = two_readings(names)?;
    let [first, second] =
        ways.each_ref().map(|way| Vec::from_iter(way.iter().map(|&index| names[index])));
    let cause = format!(
        "joined without a separator, {:?} could be {:?} or {:?}; rename one of these moves",
        first.concat(),
        first.join(" "),
        second.join(" ")
    );
    Some((ways.into_iter().flatten().max()?, cause))
}

/// Two different sequences of the names that join to the same text, if there are any.
///
/// This is the test of Sardinas and Patterson. Two sequences that agree so far differ only in the
/// rest by which one is ahead. That rest is always the end of a name, so there are few to try.
fn two_readings(names: &[&str]) -> Option<[Vec<usize>; 2]> {
    let mut pending = VecDeque::from_iter((0..names.len()).map(|n| (names[n], vec![n], vec![])));
    let mut tried = BTreeSet::new();
    while let Some((rest, ahead, behind)) = pending.pop_front() {
        for (index, &name) in names.iter().enumerate() {
            let longer = || [&behind[..], &[index]].concat();
            match (rest.strip_prefix(name), name.strip_prefix(rest)) {
                (Some(""), _) if behind.is_empty() => {}
                (Some(""), _) => return Some([ahead, longer()]),
                (Some(rest), _) if tried.insert(rest) => {
                    pending.push_back((rest, ahead.clone(), longer()));
                }
                (_, Some(rest)) if tried.insert(rest) => {
                    pending.push_back((rest, longer(), ahead.clone()));
                }
                _ => {}
            }
        }
    }
    None
}

/// The index of each of the names that `word` joins, or `None` if it is not made of them. The names
/// must have passed [`joining_fault`], so that there is only one way to read the word.
///
/// The longest name that fits need not be the right one, as `ABB` shows with `A`, `AB` and `BB`. So
/// the word is first read from its end, to learn at which places a reading can go on.
pub(crate) fn split_names(word: &str, names: &[&str]) -> Option<Vec<usize>> {
    let (bytes, mut name_at) = (word.as_bytes(), vec![None; word.len()]);
    for place in (0..bytes.len()).rev() {
        name_at[place] = names.iter().position(|name| {
            bytes[place..].starts_with(name.as_bytes())
                && name_at.get(place + name.len()).is_none_or(Option::is_some)
        });
    }
    let (mut indices, mut place) = (Vec::new(), 0);
    while let Some(&index) = name_at.get(place) {
        indices.push(index?);
        place += names[index?].len();
    }
    Some(indices)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// Every set of three names of up to three letters is tried against all its short sequences.
    #[test]
    fn names_are_refused_exactly_if_two_sequences_join_alike() {
        let all = "a b aa ab ba bb aaa aab aba abb baa bab bba bbb";
        let all = Vec::from_iter(all.split(' '));
        let triples =
            (0..14).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
        for names in triples.map(|triple| triple.map(|index| all[index])) {
            let (mut readings, mut is_ambiguous) = (BTreeMap::new(), false);
            for length in 0..=6 {
                for number in 0..3usize.pow(length) {
                    let way = Vec::from_iter((0..length).map(|at| number / 3usize.pow(at) % 3));
                    let word = String::from_iter(way.iter().map(|&index| names[index]));
                    is_ambiguous |= readings.insert(word, way).is_some();
                }
            }
            assert_eq!(names_fault(&names).is_some(), is_ambiguous, "{names:?}");
            for (word, way) in readings.into_iter().filter(|_| !is_ambiguous) {
                assert_eq!(split_names(&word, &names), Some(way), "{names:?}");
                assert_eq!(split_names(&(word + "c"), &names), None);
            }
        }
    }
}
