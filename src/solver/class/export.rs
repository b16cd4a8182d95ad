//! The names that Canvas, Moodle and Blackboard give to the files of a class.

/// What such a name says.
pub(super) struct Exported<'a> {
    /// What all the names of one student have in common.
    pub(super) key: String,
    pub(super) student: &'a str,
    /// The name that the student gave the file. It is empty for a folder of the student's files.
    pub(super) original: &'a str,
    /// That name without the number that Canvas adds to a file which is handed in again.
    pub(super) unnumbered: Option<String>,
    /// The number that Canvas gives to this file alone.
    pub(super) file_id: Option<&'a str>,
}

impl<'a> Exported<'a> {
    pub(super) fn of(name: &'a str) -> Option<Self> {
        Self::moodle(name).or_else(|| Self::blackboard(name)).or_else(|| Self::canvas(name))
    }

    /// `Full Name_ID_assignsubmission_PLUGIN_original`
    fn moodle(name: &'a str) -> Option<Self> {
        let (key, rest) = name.split_once("_assignsubmission_")?;
        let student = key.rsplit_once('_').filter(|(_, id)| is_number(id)).map_or(key, |(n, _)| n);
        let original = rest.split_once('_').map_or("", |(_, original)| original);
        Some(Self { key: key.into(), student, original, unnumbered: None, file_id: None })
    }

    /// `Assignment_user_attempt_DATE_original`, and a receipt that ends in `DATE.txt`.
    fn blackboard(name: &'a str) -> Option<Self> {
        let (key, rest) = name.split_once("_attempt_")?;
        let (date, original) = rest.split_at(rest.find(['_', '.'])?);
        let is_date = date.contains('-') && date.split('-').all(is_number);
        let (student, original) =
            (key.rsplit('_').next()?, original.strip_prefix('_').unwrap_or(rest));
        is_date.then(|| Self {
            key: key.into(),
            student,
            original,
            unnumbered: None,
            file_id: None,
        })
    }

    /// `name_[LATE_]USERID_FILEID_original`, and `name_USERID_text.html` for a typed answer.
    fn canvas(name: &'a str) -> Option<Self> {
        name.match_indices('_').find_map(|(at, _)| {
            let (student, (user, rest)) = (&name[..at], name[at + 1..].split_once('_')?);
            let (file_id, original) = match rest.split_once('_') {
                Some((file, original)) if is_number(file) && !original.is_empty() => {
                    (Some(file), original)
                }
                _ => ["text.html", "link.html"].contains(&rest).then_some((None, rest))?,
            };
            let student = student.trim_end_matches("_LATE").trim_end_matches("_late");
            let unnumbered = original.rsplit_once('.').and_then(|(stem, extension)| {
                let (stem, number) = stem.rsplit_once('-')?;
                is_number(number).then(|| format!("{stem}.{extension}"))
            });
            let key = format!("{student}_{user}");
            let is_named = is_number(user) && student.contains(char::is_alphabetic);
            is_named.then_some(Self { key, student, original, unnumbered, file_id })
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
