//! Finds the classes in a Java source. Its file must be named for one of them and the JVM must be
//! told another, whatever the student has called the file.

/// The two names that are needed. Both are `Main` in a source that declares no such class.
pub(super) struct JavaClasses {
    /// The public top-level class, for which the file must be named.
    pub(super) public: String,
    /// The full name of the class to start.
    pub(super) main: String,
}

impl JavaClasses {
    /// Scans the source. `file_stem` is the name of its file without the extension.
    pub(super) fn of(source: &str, file_stem: &str) -> Self {
        let tokens = tokens(source);
        let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
        // For each open brace, the class whose body it begins.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for (index, &token) in tokens.iter().enumerate() {
            let rest = &tokens[index + 1..];
            match (token, rest) {
                ("package", _) if index == 0 => {
                    package = rest.iter().copied().take_while(|&word| word != ";").collect();
                    package.push('.');
                }
                ("public", _) if scopes.is_empty() => is_public = true,
                ("class" | "interface" | "enum", &[name, ..])
                | ("record", &[name, "(" | "<", ..])
                    if name.starts_with(is_in_name) && (index == 0 || tokens[index - 1] != ".") =>
                {
                    declared = Some(name);
                    if std::mem::take(&mut is_public) && scopes.is_empty() {
                        public.get_or_insert(name);
                    }
                }
                ("{", _) => scopes.push(declared.take()),
                ("}", _) => _ = scopes.pop(),
                ("void", ["main", "(", parameters @ ..]) if !scopes.is_empty() => {
                    let mut parameters = parameters.iter().take(8).take_while(|&&word| word != ")");
                    let is_usual = parameters.any(|&word| word == "String");
                    let path = scopes.iter().copied().collect::<Option<Vec<_>>>();
                    mains.extend(path.map(|path| (is_usual, path)));
                }
                _ => {}
            }
        }
        // A helper class may have a `main` of its own, for its author's tests. The class that
        // counts is the one for which the file is named, or the public one if the file was renamed.
        let names = [public.unwrap_or(file_stem), file_stem, "Main"];
        let main = mains.iter().min_by_key(|(is_usual, path)| {
            (!is_usual, path.len(), names.map(|name| name != path[0]))
        });
        let public = public.unwrap_or("Main");
        let main = main.map_or(public.into(), |(_, path)| path.join("$"));
        Self { public: public.into(), main: package + &main }
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// Cuts Java into names and single punctuation marks, and leaves out comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| text.starts_with(open)) {
            let mut rest = text[open.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(close) {
                if rest.next() == Some('\\') && first != '/' {
                    rest.next();
                }
            }
            text = rest.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let name = text.find(|character| !is_in_name(character)).unwrap_or(text.len());
        let (token, rest) = text.split_at(name.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}
