//! Finds the words that a query is about, and reads a file whole only if they call for it.

use std::io;
use std::ops::Range;

use repo_search_symbols::{Name, Words};

use crate::base::error::Result;
use crate::base::path::name_of;
use crate::base::request::SearchRequest;
use crate::matcher::{Cache, Matcher};
use crate::query::{File, Plan, Wanted};
use crate::read::{Miss, Reach, Window};

/// Bounds the memory that one file takes.
const MAX_MATCHES: usize = 1_000_000;

pub struct Finder<'a> {
    matcher: Matcher,
    sought: Sought<'a>,
}

#[derive(Clone, Copy)]
enum Sought<'a> {
    /// Matches that are whole words.
    Name,
    /// The words that matches touch.
    Touched,
    /// Those of them that are near a name.
    Near(&'a Name),
}

impl<'a> Finder<'a> {
    pub fn of_name(name: &Name, request: &SearchRequest, plan: &Plan) -> Result<Self> {
        Ok(Finder { matcher: matcher_of(name, false, request, plan)?, sought: Sought::Name })
    }

    pub fn of_patterns(patterns: &[Vec<u8>], request: &SearchRequest, plan: &Plan) -> Result<Self> {
        Ok(Finder {
            matcher: Matcher::new(patterns, request, plan.policy.encoding)?,
            sought: Sought::Touched,
        })
    }

    pub fn near(name: &'a Name, plan: &Plan) -> Result<Self> {
        let fragments = Vec::from_iter(name.fragments().into_iter().map(String::into_bytes));
        let any_case = SearchRequest { ignore_case: true, ..SearchRequest::default() };
        Ok(Finder {
            sought: Sought::Near(name),
            ..Finder::of_patterns(&fragments, &any_case, plan)?
        })
    }

    pub fn wanted(&self) -> Wanted {
        Wanted { text: Some(self.matcher.required()), ..Wanted::default() }
    }

    /// The matches in the window's lines.
    pub fn matches(&self, window: &Window, cache: &mut Cache) -> Vec<Range<usize>> {
        let (text, mut from) = (&window.text[..window.lines.bytes.end], window.lines.bytes.start);
        let next = || {
            let found =
                self.matcher.find(text, Some(from).filter(|&from| from < text.len())?, cache)?;
            from = found.end.max(found.start + 1);
            Some(found)
        };
        std::iter::from_fn(next).take(MAX_MATCHES + 1).collect()
    }

    /// `None` if there are too many.
    fn words(
        &self,
        file_name: &[u8],
        window: &Window,
        cache: &mut Cache,
    ) -> Option<Vec<Range<usize>>> {
        let mut found = Some(self.matches(window, cache)).filter(|it| it.len() <= MAX_MATCHES)?;
        if found.is_empty() {
            return Some(found);
        }
        let words = Words::new(file_name, window.text);
        if let Sought::Name = self.sought {
            found.retain(|it| words.is_whole(it));
            return Some(found);
        }
        let mut found = Vec::from_iter(found.into_iter().flat_map(|it| words.touched_by(it)));
        found.dedup();
        if let Sought::Near(name) = self.sought {
            found.retain(|word| name.distance_to(&window.text[word.clone()]).is_some());
        }
        Some(found)
    }

    /// `glance` sees parts of the file that hold words, as few as the index allows, until it asks for the whole.
    /// `study` then gets the whole text and all its words.
    pub fn read<Found>(
        &self,
        file: &mut File,
        cache: &mut Cache,
        mut glance: impl FnMut(&Window, &[Range<usize>]) -> bool,
        mut study: impl FnMut(&Window, &[Range<usize>], &mut Cache) -> Option<Found>,
    ) -> Result<Option<Found>, Miss> {
        let (name, size) = (name_of(file.path), file.size());
        let (mut found, mut wants_whole, mut has_too_many) = (None, false, false);
        for reach in [Reach::NONE, Reach::WholeFile] {
            let mut is_whole = reach == Reach::WholeFile;
            file.read(reach, |window| {
                let Some(words) = self.words(name, &window, cache) else {
                    has_too_many = true;
                    return false;
                };
                wants_whole = wants_whole || (!words.is_empty() && glance(&window, &words));
                is_whole |= window.is_verbatim && window.lines.bytes.len() as u64 == size;
                if wants_whole && is_whole {
                    found = study(&window, &words, cache);
                }
                !wants_whole
            })?;
            if has_too_many {
                return Err(Miss::Unreadable(io::Error::other(
                    "it holds the name over a million times",
                )));
            }
            if is_whole || !wants_whole {
                break;
            }
        }
        file.is_cut_short = cache.was_interrupted() || (wants_whole && found.is_none());
        Ok(found)
    }
}

/// Whether a part of a file may define one of its words, as far as that part can tell.
pub fn may_define(file_name: &[u8], window: &Window, words: &[Range<usize>]) -> bool {
    // What stands on the line above can matter, and so can the first line of a script.
    let lacks_context =
        || !file_name.contains(&b'.') || window.text[..words[0].start].trim_ascii().is_empty();
    repo_search_symbols::may_define(file_name, window.text, words)
        || (window.offset > 0 && lacks_context())
}

/// Finds the bare name as a literal, in the case that the request asks for.
pub fn matcher_of(
    name: &Name,
    word: bool,
    request: &SearchRequest,
    plan: &Plan,
) -> Result<Matcher> {
    let SearchRequest { ignore_case, smart_case, .. } = *request;
    let literal = SearchRequest { ignore_case, smart_case, word, ..SearchRequest::default() };
    Matcher::new(&[name.bare().into()], &literal, plan.policy.encoding)
}
