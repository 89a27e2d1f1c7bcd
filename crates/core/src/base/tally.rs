//! What a walk counts on its way.

use std::ops::{AddAssign, SubAssign};

use serde::Serialize;

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Skipped {
    pub symlinks: u32,
    pub binary: u32,
    pub special: u32,
    pub unreadable: u32,
    pub large: u32,
    pub ignored: u32,
    pub denied: u32,
    pub pattern_file: u32,
    pub paths_file: u32,
}

/// The counts for a part of the walk.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub scanned: u64,
    /// The size of the text files, whether or not an index spared reading them.
    pub text_bytes: u64,
    /// But for those of tools.
    pub ignored_folders: u32,
    pub empty_folders: u32,
    pub skipped: Skipped,
}

macro_rules! field_by_field {
    ($operator:ident::$method:ident) => {
        impl $operator<&Tally> for Tally {
            fn $method(&mut self, other: &Tally) {
                self.scanned.$method(other.scanned);
                self.text_bytes.$method(other.text_bytes);
                self.ignored_folders.$method(other.ignored_folders);
                self.empty_folders.$method(other.empty_folders);
                let (own, other) = (&mut self.skipped, &other.skipped);
                own.symlinks.$method(other.symlinks);
                own.binary.$method(other.binary);
                own.special.$method(other.special);
                own.unreadable.$method(other.unreadable);
                own.large.$method(other.large);
                own.ignored.$method(other.ignored);
                own.denied.$method(other.denied);
                own.pattern_file.$method(other.pattern_file);
                own.paths_file.$method(other.paths_file);
            }
        }
    };
}
field_by_field!(AddAssign::add_assign);
field_by_field!(SubAssign::sub_assign);
