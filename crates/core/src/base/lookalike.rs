//! One spelling for all the names that look the same, since whoever types a name cannot tell which is stored.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Composed, with plain spaces, quotes and hyphens, and without the characters that have no width.
pub fn plain_spelling(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    let plain = |character| match character {
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => None,
        '\u{2060}'..='\u{2069}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' => Some(' '),
        '\u{2010}' | '\u{2011}' => Some('-'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        other => Some(other),
    };
    name.chars().filter_map(plain).nfc().collect::<String>().into()
}
