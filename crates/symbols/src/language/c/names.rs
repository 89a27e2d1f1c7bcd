//! The names of C and C++ as they are reported.

use std::ops::Range;

use crate::found::{Found, one_line};

pub fn record_keyword(word: &[u8]) -> Option<&'static str> {
    ["struct", "class", "union", "enum"].into_iter().find(|keyword| keyword.as_bytes() == word)
}

/// What has the name at this place, which may be qualified.
pub fn qualified(kind: &'static str, name: Range<usize>, source: &[u8]) -> Found {
    Found::new(kind, name.clone(), source).called(dotted(&source[name]))
}

/// A function with a qualified name is taken to be a method defined outside its class.
pub fn function(name: Range<usize>, source: &[u8]) -> Found {
    let found = qualified("function", name, source);
    if found.name.contains('.') { Found { kind: "method", ..found } } else { found }
}

/// `db.Store.open`, for `db::Store<T>::open`.
fn dotted(name: &[u8]) -> String {
    let name = one_line(name);
    let is_operator = |&(at, word): &(usize, &str)| {
        (at == 0 || name[..at].ends_with([':', ' ']))
            && !name[at + word.len()..]
                .starts_with(|next: char| next.is_alphanumeric() || next == '_')
    };
    let operator_start =
        name.match_indices("operator").find(is_operator).map_or(name.len(), |it| it.0);
    let (path, operator) = name.split_at(operator_start);
    let mut angles = 0;
    let outside_angles = |character: &char| {
        angles += i32::from(*character == '<') - i32::from(*character == '>');
        angles == 0 && !matches!(character, '>' | ' ')
    };
    let path = path.chars().filter(outside_angles).collect::<String>().replace("::", ".");
    // The grammar counts the parameters of `operator bool() const` as part of its name.
    let operator = match operator.split_once("()") {
        Some((conversion, _)) if conversion.trim_end() != "operator" => conversion.trim_end(),
        _ => operator,
    };
    format!("{}{operator}", path.trim_start_matches('.'))
}
