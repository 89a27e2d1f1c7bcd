//! Cuts a C or C++ skeleton into the names that stand outside every bracket.

use std::ops::Range;

use crate::lexer::{Dialect, Kind, Lexer, Token};

/// Words that take parentheses and name no function.
const SPECIFIERS: &[&str] = &[
    "__attribute",
    "__attribute__",
    "__declspec",
    "__aligned",
    "__acquires",
    "__releases",
    "__must_hold",
    "__printf",
    "__section",
    "__typeof__",
    "alignas",
    "decltype",
    "explicit",
    "noexcept",
    "requires",
    "throw",
    "typeof",
];

pub struct Part<'a> {
    /// The last word of the name.
    pub word: Token<'a>,
    /// With its qualifiers and template arguments.
    pub name: Range<usize>,
    /// Each pair of parentheses that follows it, from the opening one through the closing one.
    pub groups: Vec<Range<usize>>,
}

impl Part<'_> {
    pub fn is_call(&self) -> bool {
        !self.groups.is_empty()
    }

    pub fn is_macro_like(&self) -> bool {
        self.word.is_upper_case() || self.word.text.starts_with(b"__")
    }
}

pub struct Parts<'a> {
    /// Up to the body, or to base classes, member initializers or a trailing return type.
    pub head: Vec<Part<'a>>,
    /// After the body.
    pub tail: Vec<Part<'a>>,
    /// A colon ends the head.
    pub has_bases: bool,
}

impl<'a> Parts<'a> {
    /// `None` for an item that has no body, or whose braces hold the value of a variable.
    pub fn of(skeleton: &'a [u8]) -> Option<Self> {
        let mut tokens = Lexer::new(skeleton, 0, Dialect::C);
        let (head, end) = names(&mut tokens, skeleton, &[]);
        let end = end.filter(|end| end.text != b"=")?;
        if end.kind != Kind::Body {
            tokens.find(|token| token.kind == Kind::Body)?;
        }
        Some(Self { head, tail: names(&mut tokens, skeleton, &[]).0, has_bases: end.text == b":" })
    }
}

/// The names up to a token that ends them, such as one of `separators`, and that token.
pub fn names<'a>(
    tokens: &mut Lexer<'a>,
    text: &[u8],
    separators: &[&str],
) -> (Vec<Part<'a>>, Option<Token<'a>>) {
    let mut parts: Vec<Part> = Vec::new();
    // Where the name began that the next word goes on with.
    let mut continued = None;
    let end = loop {
        let Some(token) = tokens.next() else { break None };
        match (token.text, text.get(token.start + 1)) {
            (b":", Some(b':')) => {
                tokens.next();
                let qualifier = parts.pop_if(|last| last.name.end == token.start);
                continued = qualifier.map(|part| part.name.start);
            }
            (b"~", _) => continued = continued.or(Some(token.start)),
            (b"(" | b"[" | b"<", _) => {
                let Some(end) = closing(tokens, token) else { break None };
                match (token.text, parts.last_mut()) {
                    (b"(", Some(last)) => last.groups.push(token.start..end),
                    (b"<", Some(last)) => last.name.end = end,
                    _ => {}
                }
            }
            (b":" | b"=" | b"{}", _) | (b"-", Some(b'>')) => break Some(token),
            _ if token.is_any(separators) => break Some(token),
            _ if token.kind == Kind::Word => {
                if token.text == b"operator" {
                    skip_operator(tokens);
                }
                let name = continued.take().unwrap_or(token.start)..tokens.offset();
                parts.push(Part { word: token, name, groups: Vec::new() });
            }
            _ => {}
        }
    };
    parts.retain(|part| !part.word.is_any(SPECIFIERS) && !part.word.is_any(&["final"]));
    (parts, end)
}

/// Moves to the parameters. The first token may be a parenthesis, as in `operator()`.
fn skip_operator(tokens: &mut Lexer) {
    while tokens.next().is_some() && tokens.next_byte() != Some(b'(') {}
}

/// Moves past the bracket that closes `opening`, and returns its end.
pub fn closing(tokens: &mut Lexer, opening: Token) -> Option<usize> {
    let mut angles = usize::from(opening.text == b"<");
    let mut others = 1 - angles;
    while angles + others > 0 {
        match tokens.next()?.text {
            b"(" | b"[" => others += 1,
            b")" | b"]" => others = others.checked_sub(1)?,
            b"<" if others == 0 => angles += 1,
            b">" if others == 0 => angles -= 1,
            _ => {}
        }
    }
    Some(tokens.offset())
}
