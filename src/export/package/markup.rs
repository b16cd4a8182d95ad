//! Keeps users' text as text in LaTeX, Markdown and YAML.

#[derive(Clone, Copy)]
pub(super) enum Markup {
    Latex,
    Markdown,
}

impl Markup {
    pub(super) fn text(self, text: &str) -> String {
        let escape = |character: char| match (self, character) {
            (_, sign) if sign.is_control() => " ".into(),
            (Self::Markdown, sign) if "\\`*_{}[]<>#|$~&!^=:@".contains(sign) => format!("\\{sign}"),
            (Self::Latex, '#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{character}"),
            (Self::Latex, '\\') => "\\textbackslash{}".into(),
            (Self::Latex, '^') => "\\textasciicircum{}".into(),
            (Self::Latex, '~') => "\\textasciitilde{}".into(),
            (Self::Latex, '<') => "\\textless{}".into(),
            (Self::Latex, '>') => "\\textgreater{}".into(),
            (Self::Latex, '|') => "\\textbar{}".into(),
            (Self::Latex, '`') => "\\textasciigrave{}".into(),
            _ => character.to_string(),
        };
        let escaped: String = text.chars().map(escape).collect();
        match self {
            // Two hyphens or quotes would be set as one sign.
            Self::Latex => escaped.replace("--", "-{}-{}").replace("''", "'{}'{}"),
            Self::Markdown => escaped,
        }
    }

    /// Sets text that a program reads or prints in a typewriter font.
    pub(super) fn code(self, text: &str) -> String {
        match self {
            Self::Latex => format!("\\texttt{{{}}}", self.text(text)),
            Self::Markdown if text.contains('`') => format!("{0} {text} {0}", fence(text, 1)),
            Self::Markdown => format!("`{text}`"),
        }
    }

    pub(super) fn heading(self, words: &str) -> String {
        match self {
            Self::Latex => format!("\\section*{{{words}}}"),
            Self::Markdown => format!("## {words}"),
        }
    }

    pub(super) fn list(self, items: impl Iterator<Item = String>) -> String {
        match self {
            Self::Latex => {
                let items: String = items.map(|item| format!("\\item {item}\n")).collect();
                format!("\\begin{{itemize}}\n{items}\\end{{itemize}}")
            }
            Self::Markdown => Vec::from_iter(items.map(|item| format!("- {item}"))).join("\n"),
        }
    }
}

/// A Markdown fence for the text: at least `least` backticks, and more than any run of them in the
/// text.
pub(super) fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|sign| sign != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// The text as a quoted YAML string.
pub(super) fn yaml(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        sign if sign.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(sign) => {
            format!("\\u{:04x}", u32::from(sign))
        }
        sign => sign.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}
