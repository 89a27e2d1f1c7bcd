//! Which files count as text, and why one may give none.

use std::io;

use encoding_rs::{Encoding, UTF_8};

use crate::base::bound::Bound;
use crate::base::error::{Error, Result};
use crate::platform;

/// How much of a file decides whether it is binary.
pub const SNIFF_BYTES: usize = 8 << 10;

pub enum Miss {
    Binary,
    Large,
    Changed,
    /// Likewise, but some of its rows have left, so it cannot be read again.
    ChangedTooLate,
    Timeout,
    Unreadable(io::Error),
}

impl Miss {
    /// None where the answer is complete without the file.
    pub fn bound(&self) -> Option<Bound> {
        match self {
            Miss::Binary => None,
            Miss::Large => Some(Bound::MaxFileBytes),
            Miss::Changed | Miss::ChangedTooLate => Some(Bound::Changed),
            Miss::Timeout => Some(Bound::Timeout),
            Miss::Unreadable(_) => Some(Bound::Unreadable),
        }
    }
}

impl From<io::Error> for Miss {
    fn from(error: io::Error) -> Miss {
        if platform::is_swapped(&error) { Miss::Changed } else { Miss::Unreadable(error) }
    }
}

#[derive(Clone, Copy)]
pub struct Policy {
    pub max_bytes: u64,
    /// For files without a BOM. None leaves their bytes as they are.
    pub encoding: Option<&'static Encoding>,
    pub takes_binary: bool,
}

impl Policy {
    pub fn new(max_bytes: u64, encoding: Option<&str>) -> Result<Policy> {
        let encoding = encoding.filter(|&label| label != "auto").map(|label| {
            encoding_named(label).ok_or_else(|| {
                Error::usage(format!(
                    "unknown encoding {label:?}; try latin1, utf-16le or shift_jis"
                ))
            })
        });
        let encoding = encoding.transpose()?.filter(|&encoding| encoding != UTF_8);
        Ok(Policy { max_bytes, encoding, takes_binary: false })
    }
}

/// Takes the web's labels, and the spellings of Windows, Python, Java, iconv and editors.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let by_label = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    let bare = name.to_ascii_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "");
    let by_code_page = || {
        let prefixes = ["codepage", "cp", "ms", "windows", "win", "ibm", ""];
        let number = prefixes.iter().find_map(|it| bare.strip_prefix(it)?.parse().ok())?;
        codepage::to_encoding_no_replacement(number)
    };
    let with_hyphen = |at| by_label(&format!("{}-{}", &bare[..at], &bare[at..]));
    let label = match &*bare {
        "utf8sig" | "utf8bom" | "utf8mb4" => "utf-8",
        "macroman" => "macintosh",
        "maccyrillic" => "x-mac-cyrillic",
        "iso2022jp" => "iso-2022-jp",
        "iso885916" | "latin10" => "iso-8859-16",
        "latin7" => "iso-8859-13",
        "latin8" => "iso-8859-14",
        "latin9" => "iso-8859-15",
        "euccn" => "gbk",
        "uhc" => "euc-kr",
        bare => bare,
    };
    let by_spelling = by_label(name).or_else(|| by_label(label));
    by_spelling.or_else(by_code_page).or_else(|| (1..bare.len()).find_map(with_hyphen))
}

pub fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(SNIFF_BYTES)];
    // A character that the end of the head cuts in two is no sign of anything.
    let is_invalid =
        |error: std::str::Utf8Error| error.error_len().is_some() || head.len() < SNIFF_BYTES;
    memchr::memchr(0, head).is_some()
        && (memchr::memchr_iter(0, head).count() * 100 >= head.len()
            || str::from_utf8(head).is_err_and(is_invalid))
}
