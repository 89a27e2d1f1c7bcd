//! A name as someone asks for it, bare or qualified, and the names that are near it.

use crate::answers::Definition;

/// What parts a qualified name in one language or another.
const SEPARATORS: [&str; 5] = ["::", "->", ".", "#", "\\"];

pub struct Name {
    qualifiers: Vec<String>,
    bare: String,
    /// The bare name in lower case, without underscores.
    folded: String,
}

/// How well the qualifiers of a name agree with a definition, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// They name folders, the file or definitions further out, in order: `bufio.NewReader`.
    Loose,
    Exact,
}

impl Name {
    pub fn new(asked: &str) -> Self {
        let asked = asked.trim();
        let asked = asked
            .strip_suffix("()")
            .filter(|it| !it.ends_with("operator") && !it.contains(' '))
            .unwrap_or(asked);
        let segment = last_segment(asked);
        let bare = unbracketed(segment);
        let qualifiers =
            segments(&asked[..asked.len() - segment.len()]).map(str::to_owned).collect();
        Self { qualifiers, bare: bare.to_owned(), folded: folded(bare.as_bytes()) }
    }

    /// Without its qualifiers. Every definition and use of the name holds this text.
    pub fn bare(&self) -> &str {
        &self.bare
    }

    /// How far a word is from the bare name, unless it is too far to be meant. Case and underscores do not count.
    pub fn distance_to(&self, word: &[u8]) -> Option<usize> {
        let length = word.iter().filter(|&&byte| byte != b'_').count();
        let (name, gap) = (self.folded.as_str(), length.abs_diff(self.folded.len()));
        if 2 * gap > length.min(name.len()) {
            return None;
        }
        let word = folded(word);
        let edits =
            Some(strsim::osa_distance(name, &word)).filter(|&edits| edits <= name.len() / 4);
        edits.or_else(|| (name.contains(&word) || word.contains(name)).then_some(gap))
    }

    /// Texts of which most near names hold one, in some case. One slip spoils only one half of a name.
    pub fn fragments(&self) -> Vec<String> {
        let in_snake_case =
            self.bare.chars().flat_map(|it| [it.is_uppercase().then_some('_'), Some(it)]).flatten();
        let respelt = if self.bare.contains('_') {
            self.bare.replace('_', "")
        } else {
            in_snake_case.collect()
        };
        let mut fragments = Vec::new();
        for spelling in [self.bare.as_str(), respelt.trim_start_matches('_')] {
            let letters: Vec<_> = spelling.to_lowercase().chars().collect();
            let length = letters.len();
            if length >= 7 {
                // The middle letter is in neither half, so that a swap across the middle spares one.
                fragments.extend(
                    [&letters[..length / 2], &letters[length / 2 + 1..]].map(String::from_iter),
                );
            } else if length >= 4 {
                // Halves would be too short to tell anything, and these ends overlap, so a swap could spoil both.
                fragments.extend([&letters[..3], &letters[length - 3..]].map(String::from_iter));
                fragments.extend((1..length).map(|at| {
                    let mut swapped = letters.clone();
                    swapped.swap(at - 1, at);
                    String::from_iter(swapped)
                }));
            } else if length > 0 {
                fragments.push(String::from_iter(letters));
            }
        }
        fragments.sort();
        fragments.dedup();
        fragments
    }

    /// `path` is that of the definition's file.
    pub fn fit(&self, definition: &Definition, path: &str) -> Fit {
        let full_name = definition.name.as_str();
        let around = [path, definition.holder.as_deref().unwrap_or_default()].into_iter();
        let own: Vec<_> =
            segments(&full_name[..full_name.len() - last_segment(full_name).len()]).collect();
        if own.iter().rev().take(self.qualifiers.len()).eq(self.qualifiers.iter().rev()) {
            return Fit::Exact;
        }
        let mut outer = around
            .flat_map(|part| part.split(['/', '.', '(', ',', ' ']))
            .chain(full_name.split(['.', '(', ',']));
        let is_found = |qualifier: &String| {
            matches!(qualifier.as_str(), "crate" | "self" | "this" | "super")
                || outer.any(|it| it == qualifier)
        };
        if self.qualifiers.iter().all(is_found) { Fit::Loose } else { Fit::None }
    }
}

fn folded(name: &[u8]) -> String {
    let copy =
        Vec::from_iter(name.iter().filter(|&&byte| byte != b'_').map(u8::to_ascii_lowercase));
    String::from_utf8_lossy(&copy).into_owned()
}

/// `open`, for `db::Store.open`. A phrase, such as the name of a test case, is one segment from its first word on.
pub fn last_segment(name: &str) -> &str {
    let first_word = name.split(' ').next().unwrap_or_default();
    let ends = SEPARATORS
        .iter()
        .filter_map(|separator| Some(first_word.rfind(separator)? + separator.len()));
    ends.filter(|&end| end < first_word.len()).max().map_or(name, |end| &name[end..])
}

/// `iterator`, for the last segment of `[Symbol.iterator]`. Ruby's `[]=` is a name as it is.
pub fn unbracketed(segment: &str) -> &str {
    let inside = segment.strip_suffix(']').map(|it| it.trim_start_matches('['));
    inside.filter(|it| !it.is_empty() && !it.contains(['[', ' '])).unwrap_or(segment)
}

/// Of `(*Store).` too, as Go writes a receiver.
fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split([':', '.', '#', '\\', '>', '-', '(', ')', '*', '['])
        .filter(|segment| !segment.is_empty())
}
