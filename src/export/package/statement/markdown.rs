//! Writes Markdown in which users' text stays text, and reads it for the other forms of a statement.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

pub(in crate::export::package) const DIALECT: Options =
    Options::ENABLE_MATH.union(Options::ENABLE_TABLES).union(Options::ENABLE_SMART_PUNCTUATION);

/// The text with every sign escaped to which some judge's Markdown gives a meaning.
pub(super) fn text(text: &str) -> String {
    let escape = |character: char| match character {
        sign if sign.is_control() => " ".into(),
        sign if "\\`*_{}[]<>#|$~&!^=:@".contains(sign) => format!("\\{sign}"),
        sign => sign.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Sets words that a program reads or prints in a typewriter font.
pub(super) fn code(text: &str) -> String {
    match text.contains('`') {
        true => format!("{0} {text} {0}", fence(text, 1)),
        false => format!("`{text}`"),
    }
}

/// Sets lines, each of which ends in a line feed, as a block with this label.
pub(super) fn block(label: &str, lines: &str) -> String {
    format!("{0}{label}\n{lines}{0}", fence(lines, 3))
}

/// At least `least` backticks, and more than any run of them in the text.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|sign| sign != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// The parts of a document. HTML in it becomes text.
pub(super) fn parse(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    let events = Parser::new_ext(markdown, DIALECT).map(|event| match event {
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
        other => other,
    });
    TextMergeStream::new(events)
}

pub(super) fn to_html(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, parse(markdown));
    html
}
