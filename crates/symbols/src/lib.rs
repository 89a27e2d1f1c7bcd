//! Finds the definitions of a source file: the one around a place, those of a name, or all of them.
//!
//! It sees one file's name and bytes, and knows nothing of disks, threads or queries. `text` is always the whole file,
//! decoded and without a BOM. It need not be valid UTF-8, and may be a mapping that changes: no `str` borrows it.
//! Each function gives `None` when `stop` said to give up.
//!
//! Parsing whole files is too slow for a search, so where a `language` has a `lexer` the work goes inward one level
//! at a time. The text is cut into `items`. An item of interest loses its bodies and becomes a `skeleton`, which
//! tree-sitter parses. That names the definition and says what kind of text each body holds, and the `reader`
//! starts again inside it. `nesting` then gives what was found its full names.

mod answers;
mod format;
mod found;
mod item_reader;
mod items;
mod language;
mod lexer;
mod lines;
mod macros;
mod markdown;
mod name;
mod nesting;
mod origin;
mod parse;
mod pattern;
mod reader;
mod role;
mod shape;
mod signature;
mod skeleton;
mod source;
mod tree;
mod words;

use std::collections::HashSet;
use std::ops::Range;

pub use answers::{Definition, Outline, Symbol, Use};
use format::Format;
use found::Found;
use lines::Lines;
pub use name::{Fit, Name};
pub use origin::Origin;
pub use role::Role;
pub use source::MAX_FILE_BYTES;
use source::Source;
use tree::Detail;
pub use words::Words;

/// Whether the rows of files of this name can have symbols.
pub fn supports(file_name: &[u8]) -> bool {
    is_code(file_name, b"")
}

/// Whether this file is in a language whose definitions can be found. A script may tell by its first line.
pub fn is_code(file_name: &[u8], text: &[u8]) -> bool {
    Format::of(file_name, text).and_then(Format::language).is_some()
}

/// Whether this file is code or Markdown.
pub fn has_outline(file_name: &[u8], text: &[u8]) -> bool {
    Format::of(file_name, text).is_some()
}

/// The innermost function, type or the like around each offset. `offsets` ascend.
/// The answer for one offset does not depend on the others.
pub fn enclosing(
    file_name: &[u8],
    text: &[u8],
    offsets: &[usize],
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Option<Symbol>>> {
    let Some(format) = Format::of(file_name, text).filter(|it| it.language().is_some()) else {
        return Some(vec![None; offsets.len()]);
    };
    // A match that starts in the indentation belongs to the code after it.
    let past_blanks = |&offset: &usize| {
        offset + text[offset..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
    };
    let mut offsets: Vec<_> = offsets.iter().map(past_blanks).collect();
    let source = Source::read(format, text, Some(&mut offsets), Detail::Labels, stop)?;
    let mut lines = Lines::new(text);
    Some(
        offsets
            .into_iter()
            .map(|offset| source.symbol(offset, |it| it.labels, &mut lines))
            .collect(),
    )
}

/// Every definition of a file, or the headings of Markdown.
pub fn outline(file_name: &[u8], text: &[u8], stop: &dyn Fn() -> bool) -> Option<Outline> {
    let Some(format) = Format::of(file_name, text) else { return Some(Outline::default()) };
    let source = Source::read(format, text, None, Detail::All, stop)?;
    let mut lines = Lines::new(text);
    let definitions =
        (0..source.nesting.definitions.len()).map(|at| source.definition(at, &mut lines)).collect();
    Some(Outline { definitions, unread: source.nesting.has_doubts() })
}

/// Whether the line of any of these words looks as if it could define it. It takes no parse, and `lines` may be
/// a part of the file. Only a script that has no extension needs its first line.
pub fn may_define(file_name: &[u8], lines: &[u8], words: &[Range<usize>]) -> bool {
    let Some(format) = Format::of(file_name, lines) else { return false };
    let mut line = Vec::new();
    format.language().is_none_or(|language| {
        words.iter().any(|word| shape::may_define(language, lines, word.clone(), &mut line))
    })
}

/// The definitions that have one of these words for their name. `words` ascend.
pub fn definitions(
    file_name: &[u8],
    text: &[u8],
    words: &[Range<usize>],
    stop: &dyn Fn() -> bool,
) -> Option<Outline> {
    let Some(format) = Format::of(file_name, text) else { return Some(Outline::default()) };
    let mut line = Vec::new();
    let is_likely = |&word: &&Range<usize>| {
        format.language().is_none_or(|it| shape::may_define(it, text, word.clone(), &mut line))
    };
    let likely: Vec<_> = words.iter().filter(is_likely).cloned().collect();
    if likely.is_empty() {
        return Some(Outline::default());
    }
    let source = Source::read(format, text, Some(&mut starts(&likely)), Detail::All, stop)?;
    let (mut lines, mut defined, mut definitions) = (Lines::new(text), HashSet::new(), Vec::new());
    for (at, word) in named(&source, words) {
        defined.insert(words[word].start);
        definitions.push(source.definition(at, &mut lines));
    }
    let unread = likely
        .iter()
        .any(|word| !defined.contains(&word.start) && source.nesting.is_doubtful(word.start));
    Some(Outline { definitions, unread })
}

/// The part that each word plays, and the definition around it. `words` ascend.
pub fn uses(
    file_name: &[u8],
    text: &[u8],
    words: &[Range<usize>],
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Use>> {
    let Some(format) = Format::of(file_name, text) else {
        return Some(
            words
                .iter()
                .map(|_| Use { role: Role::Code, symbol: None, is_in_test: false })
                .collect(),
        );
    };
    let mut offsets = starts(words);
    let source = Source::read(format, text, Some(&mut offsets), Detail::All, stop)?;
    let mut roles = source.roles(words);
    if format.language().is_some() {
        named(&source, words).for_each(|(_, word)| roles[word] = Role::Definition);
    }
    let mut lines = Lines::new(text);
    let is_test = |it: &Found| it.kind == "test" || (it.kind == "module" && it.name == "tests");
    let uses = offsets.into_iter().zip(roles).map(|(offset, role)| Use {
        role,
        symbol: source.symbol(offset, |it| !matches!(it.kind, "field" | "member"), &mut lines),
        is_in_test: source.nesting.around(offset).any(is_test),
    });
    Some(uses.collect())
}

fn starts(words: &[Range<usize>]) -> Vec<usize> {
    words.iter().map(|word| word.start).collect()
}

/// The index of each definition that a word names, and of that word. PHP's `$size` names the field `size`.
fn named(source: &Source, words: &[Range<usize>]) -> impl Iterator<Item = (usize, usize)> {
    source.nesting.definitions.iter().enumerate().filter_map(|(at, nested)| {
        let Found { kind, name_range: name, .. } = &nested.found;
        let word = words.binary_search_by_key(&name.end, |word| word.end).ok()?;
        // These add to a type that is defined elsewhere.
        let is_addition = matches!(*kind, "impl" | "extension");
        (!is_addition && matches!(name.start.checked_sub(words[word].start), Some(0 | 1)))
            .then_some((at, word))
    })
}
