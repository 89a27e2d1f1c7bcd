//! The files that may hold definitions that were not found.

use serde::Serialize;

const MAX_PATHS: usize = 20;

#[derive(Clone, Copy)]
pub enum Doubt {
    OtherLanguage,
    /// Its grammar could not make sense of the place, or it is too large to parse.
    Syntax,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Unparsed {
    other_language: FileList,
    syntax: FileList,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileList {
    count: u64,
    /// The first 20.
    paths: Vec<String>,
}

impl Unparsed {
    pub fn add(&mut self, doubt: Option<Doubt>, path: &str) {
        let list = match doubt {
            Some(Doubt::OtherLanguage) => &mut self.other_language,
            Some(Doubt::Syntax) => &mut self.syntax,
            None => return,
        };
        list.count += 1;
        list.paths.extend((list.paths.len() < MAX_PATHS).then(|| path.into()));
    }
}
