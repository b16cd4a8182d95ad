//! Turns Markdown into LaTeX that needs no package, since a judge's tools own the preamble.

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::{formula, markdown};

/// Whether the fonts of a judge's tools have the character. Pdflatex stops at any other, and
/// Lualatex drops it in silence.
pub(super) fn can_set(character: char) -> bool {
    let is_latin = character <= 'ž' && !"ĦħĸĿŀŉŦŧ".contains(character);
    is_latin || "ȘșȚț–—‘’‚“”„•…€".contains(character) || formula::command_for(character).is_some()
}

/// The text with every sign escaped to which LaTeX gives a meaning.
pub(super) fn text(text: &str) -> String {
    let escape = |character: char| match character {
        sign if sign.is_control() => " ".into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '`' => "\\textasciigrave{}".into(),
        '\'' => "\\textquotesingle{}".into(),
        other => formula::command_for(other).map_or(other.into(), |command| format!("${command}$")),
    };
    // Two hyphens or commas would be set as one sign.
    String::from_iter(text.chars().map(escape)).replace("--", "-{}-{}").replace(",,", ",{},{}")
}

fn typewriter(line: &str) -> String {
    format!("\\texttt{{{}}}", text(line).replace(' ', "~"))
}

pub(super) fn from_markdown(source: &str) -> String {
    let (mut latex, mut endings) = (String::new(), Vec::new());
    let (mut is_in_code, mut is_first_cell) = (false, false);
    for event in markdown::parse(source) {
        latex += &match event {
            Event::Start(tag) => {
                let (start, end) = match tag {
                    Tag::TableCell if !is_first_cell => (" & ".into(), String::new()),
                    _ => brackets(&tag),
                };
                is_in_code = matches!(tag, Tag::CodeBlock(_));
                is_first_cell = matches!(tag, Tag::TableHead | Tag::TableRow);
                endings.push(end);
                start
            }
            Event::End(tag) => {
                is_in_code &= tag != TagEnd::CodeBlock;
                endings.pop().unwrap_or_default()
            }
            Event::Text(lines) if is_in_code => {
                // The empty box keeps the spaces with which a line begins.
                let line = |line| format!("\\mbox{{}}{}", typewriter(line));
                Vec::from_iter(lines.lines().map(line)).join("\\\\\n")
            }
            Event::Text(words) => text(&words),
            Event::Code(words) => typewriter(&words),
            Event::InlineMath(source) => format!("${}$", formula::to_latex(&source)),
            Event::DisplayMath(source) => format!("\\[{}\\]", formula::to_latex(&source)),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\mbox{}\\newline\n".into(),
            Event::Rule => "\\bigskip\n\n".into(),
            _ => String::new(),
        };
    }
    latex
}

/// What stands before and after the contents of a part of the document.
fn brackets(tag: &Tag<'_>) -> (String, String) {
    let environment =
        |name: &str| (format!("\\begin{{{name}}}\n"), format!("\n\\end{{{name}}}\n\n"));
    let (start, end) = match tag {
        Tag::Paragraph => ("", "\n\n"),
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => ("\\section*{", "}\n\n"),
        Tag::Heading { .. } => ("\\subsection*{", "}\n\n"),
        Tag::Emphasis => ("\\emph{", "}"),
        Tag::Strong => ("\\textbf{", "}"),
        Tag::BlockQuote(_) | Tag::CodeBlock(_) => return environment("quote"),
        Tag::List(None) => return environment("itemize"),
        Tag::List(Some(1)) => return environment("enumerate"),
        Tag::List(Some(first)) => {
            let (start, end) = environment("enumerate");
            return (format!("{start}\\setcounter{{enumi}}{{{}}}\n", *first as i64 - 1), end);
        }
        // The braces keep a bracket that follows from being read as an option.
        Tag::Item => ("\\item{} ", "\n"),
        Tag::TableHead => ("", " \\\\ \\hline\n"),
        Tag::TableRow => ("{}", " \\\\\n"),
        Tag::Table(columns) => {
            let start = format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len()));
            return (start, "\\end{tabular}\n\n".into());
        }
        Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } => ("", ""),
        Tag::Link { dest_url, .. } => return (String::new(), format!(" ({})", text(dest_url))),
        _ => ("", ""),
    };
    (start.into(), end.into())
}
