//! What part a word plays where it stands, and a record of where strings and comments lie.

use std::ops::Range;

/// In the order in which someone who plans a change wants to see them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Definition,
    Code,
    Import,
    String,
    Comment,
}

/// The offsets at which the text turns into code, a string or a comment, in ascending order.
pub struct Marks(Option<Vec<(usize, Role)>>);

impl Marks {
    pub fn recorded() -> Self {
        Self(Some(Vec::new()))
    }

    pub fn ignored() -> Self {
        Self(None)
    }

    /// Forgets what was marked from `offset` on, since a lexer that guessed wrong goes back.
    pub fn enter(&mut self, offset: usize, role: Role) {
        if let Some(marks) = &mut self.0 {
            while marks.pop_if(|last| last.0 >= offset).is_some() {}
            marks.push((offset, role));
        }
    }

    /// Marks a stretch that has code after it.
    pub fn span(&mut self, range: Range<usize>, role: Role) {
        self.enter(range.start, role);
        self.enter(range.end, Role::Code);
    }

    pub fn role_at(&self, offset: usize) -> Role {
        let marks = self.0.as_deref().unwrap_or_default();
        marks[..marks.partition_point(|mark| mark.0 <= offset)]
            .last()
            .map_or(Role::Code, |mark| mark.1)
    }
}
