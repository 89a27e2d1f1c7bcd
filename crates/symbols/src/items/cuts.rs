//! Where one item ends and the next begins, in the languages whose bodies are in braces.

use crate::lexer::{Dialect, Kind, Lexer, Token};

/// Words that go on with the statement before them.
const CONTINUATIONS: &[&str] = &["else", "while", "catch", "finally"];
/// Words that can stand between two operands, of which the first may end in a brace.
const INFIXES: &[&str] =
    &["as", "extends", "from", "implements", "in", "instanceof", "satisfies", "where"];
/// What these begin is not over at its closing parenthesis.
const SCRIPT_HEADS: &[&str] = &["@", "for", "if", "while", "with"];
const ACCESS_LABELS: &[&str] = &["public", "protected", "private", "signals", "slots"];
/// Words that a macro before them on a line of its own is not the type of.
const C_OPENERS: &[&str] = &[
    "class",
    "enum",
    "extern",
    "inline",
    "namespace",
    "static",
    "struct",
    "template",
    "typedef",
    "union",
    "using",
    "void",
];

/// What is known of the item so far.
pub struct Progress<'a> {
    first: Token<'a>,
    before_last: Token<'a>,
    last: Token<'a>,
    /// Tokens outside brackets. A pair of brackets counts as one.
    length: usize,
    brackets: usize,
    /// Just inside the latest outermost bracket.
    bracket_contents: usize,
    /// How many of the open brackets lie outside the call of a macro.
    macro_brackets: Option<usize>,
    /// Type arguments hold commas too.
    angles: usize,
    commas: bool,
    /// The first token in the first parentheses after a type and a name.
    first_parameter: Option<&'a [u8]>,
    /// As in the old-style C `int twice(n) int n; { ... }`, where a semicolon ends nothing.
    declares_parameters: bool,
    in_script_head: bool,
}

impl<'a> Progress<'a> {
    pub fn new(first: Token<'a>, commas: bool) -> Self {
        Self {
            first,
            before_last: first,
            last: first,
            length: 0,
            brackets: 0,
            bracket_contents: 0,
            macro_brackets: None,
            angles: 0,
            commas,
            first_parameter: None,
            declares_parameters: false,
            in_script_head: false,
        }
    }

    pub fn add(&mut self, token: Token<'a>) {
        self.length += usize::from(self.brackets == 0);
        if self.brackets == 0 {
            let leaves_head = self.last.text == b")" && token.kind != Kind::Punctuation;
            self.in_script_head =
                token.is_any(SCRIPT_HEADS) || (self.in_script_head && !leaves_head);
        }
        match token.text {
            b"(" | b"[" => {
                if self.is_in_macro_call() {
                    self.macro_brackets.get_or_insert(self.brackets);
                }
                if self.brackets == 0 {
                    self.bracket_contents = token.start + 1;
                }
                self.brackets += 1;
            }
            b")" | b"]" => {
                self.brackets = self.brackets.saturating_sub(1);
                self.macro_brackets.take_if(|outside| *outside == self.brackets);
            }
            // A shift, as in `READ = 1 << 2,`.
            b"<" if self.brackets == 0 && self.last.text == b"<" => {
                self.angles = self.angles.saturating_sub(1)
            }
            b"<" if self.brackets == 0 => self.angles += 1,
            b">" if self.brackets == 0 && !self.last.is_any(&["=", "-"]) => {
                self.angles = self.angles.saturating_sub(1);
            }
            word if self.brackets == 1 && self.length > 2 && self.last.text == b"(" => {
                // `const` may follow the parameters of a method too.
                self.first_parameter.get_or_insert(if word == b"const" { b"" } else { word });
            }
            word if self.brackets == 0 && token.kind == Kind::Word => {
                self.declares_parameters |= self.first_parameter == Some(word);
            }
            _ if token.kind == Kind::Body => self.declares_parameters = false,
            _ => {}
        }
        self.before_last = std::mem::replace(&mut self.last, token);
    }

    pub fn is_in_brackets(&self) -> bool {
        self.brackets > 0
    }

    /// Where the contents of Go's `const (…)` or `var (…)` start, if it has just closed.
    pub fn closed_group(&self) -> Option<usize> {
        let is_group = self.length == 2 && self.brackets == 0 && self.last.text == b")";
        (is_group && self.first.is_any(&["const", "var"])).then_some(self.bracket_contents)
    }

    /// Whether Rust's `name!` comes just before, or before the brackets that are open.
    pub fn is_in_macro_call(&self) -> bool {
        let follows_name =
            self.before_last.kind == Kind::Word && self.before_last.range().end == self.last.start;
        self.macro_brackets.is_some() || (self.last.text == b"!" && follows_name)
    }

    pub fn ends_before(&self, next: Token, lexer: &Lexer) -> bool {
        if self.is_in_brackets() {
            return false;
        }
        if self.commas {
            return self.last.text == b"," && self.angles == 0;
        }
        let ends = match lexer.dialect {
            Dialect::Go => return next.breaks_before > 0 && self.ends_go_line(),
            Dialect::C if self.declares_parameters && self.last.text == b";" => false,
            _ if self.last.text == b";" => true,
            Dialect::C => self.ends_in_c(next, lexer),
            Dialect::Script { .. } if next.breaks_before > 0 && self.ends_script_line() => {
                opens_item(next)
            }
            _ => self.last.kind == Kind::Body && opens_item(next),
        };
        ends && !next.is_any(CONTINUATIONS)
    }

    /// Go's own rule for inserting semicolons.
    fn ends_go_line(&self) -> bool {
        (self.last.kind != Kind::Punctuation && !self.last.is_any(&["func", "struct", "type"]))
            || matches!(self.last.text, b")" | b"]" | b";" | b":")
            || matches!((self.before_last.text, self.last.text), (b"+", b"+") | (b"-", b"-"))
    }

    /// Where a script surely needs no semicolon. A last word could be one that waits for more, like `new`.
    fn ends_script_line(&self) -> bool {
        !self.in_script_head && (self.last.kind == Kind::Literal || self.last.is_any(&[")", "]"]))
    }

    fn ends_in_c(&self, next: Token, lexer: &Lexer) -> bool {
        let is_label =
            self.last.text == b":" && self.before_last.is_any(ACCESS_LABELS) && next.text != b":";
        if is_label || self.last.text == b"}" {
            return true;
        }
        let is_directive = matches!(next.kind, Kind::Directive(_));
        let opens = is_directive || next.kind == Kind::Word || matches!(next.text, b"~" | b"[");
        if next.breaks_before == 0 || !opens {
            return false;
        }
        if self.last.kind == Kind::Body {
            // The name of a typedef or a variable may have a line of its own.
            return is_directive || !matches!(lexer.next_byte(), Some(b';' | b',' | b'='));
        }
        // A macro that stands for whole declarations needs no semicolon.
        let is_call = self.length == 2 && self.last.text == b")";
        let is_alone = self.first.kind == Kind::Word && (self.length == 1 || is_call);
        let is_loud = || self.first.is_upper_case();
        (next.breaks_before > 1 && (is_alone || (self.last.text == b")" && !is_directive)))
            || (is_alone && is_loud() && (is_directive || next.is_any(C_OPENERS)))
            || (is_call && is_loud() && next.is_upper_case() && lexer.next_byte() == Some(b'('))
    }
}

fn opens_item(token: Token) -> bool {
    (token.kind == Kind::Word && !token.is_any(INFIXES)) || matches!(token.text, b"@" | b"#")
}
