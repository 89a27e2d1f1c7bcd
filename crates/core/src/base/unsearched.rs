//! Content that a caller would take to be searched, and that a complete answer does not cover.

use serde::Serialize;

/// One more than a notice names, which shows that there are more.
pub const MAX_NAMED: usize = 21;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Unsearched {
    /// A link to content in the boundary that the query did not cover.
    Link,
    /// A link to content that the caller may not name.
    OutsideLink,
    /// It is not checked out.
    Submodule,
    /// Tracked content that a sparse checkout leaves out.
    Sparse,
    /// The file only stands for content that Git LFS has not fetched.
    LfsPointer,
    /// An ignored folder that is a repository. Named only where nothing was found.
    IgnoredRepository,
    /// The file is not UTF-8, and a pattern that is not ASCII found nothing in it.
    OtherEncoding,
}

impl Unsearched {
    pub fn of_file(is_lfs_pointer: bool, is_other_encoding: bool) -> Option<Unsearched> {
        let pointer = is_lfs_pointer.then_some(Unsearched::LfsPointer);
        pointer.or(is_other_encoding.then_some(Unsearched::OtherEncoding))
    }
}
