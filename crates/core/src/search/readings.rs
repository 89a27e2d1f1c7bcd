//! Searches each file under every reading of the patterns at once.
//!
//! The first reading that matches anywhere gives the rows. So a file needs rows only for the first that
//! matches in it, and of the others it is enough to know whether they match further lines.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use repo_search_symbols::supports;

use super::escaped::revealed;
use super::lines::{Found, MatchingLines, Subject};
use crate::base::path::name_of;
use crate::base::request::{Mode, SearchRequest};
use crate::exec::Deadline;
use crate::matcher::Cache;
use crate::query::{File, Query};
use crate::read::{Escapes, LARGE_FILE_BYTES, Miss, Reach, Window};

/// A larger file gets no symbols, so it need not be held whole.
const MAX_PARSED_BYTES: u64 = 64 << 20;

/// One bit for each reading.
pub type Set = u8;

/// Only commits change its atomics, and they only spare work: the answer is the same however old a value is read.
pub struct Readings<'a> {
    pub request: &'a SearchRequest,
    /// The most preferred first.
    pub each: Vec<MatchingLines<'a>>,
    /// Files that store text escaped are worth a second look.
    pub unescapes: bool,
    /// No later reading can give the rows any more.
    pub leader: AtomicUsize,
    /// Those that are known to match a line that the leader does not.
    pub with_more: AtomicU8,
}

/// What one file gave.
pub struct Finding {
    /// No earlier reading matches in the file.
    pub reading: usize,
    pub found: Found,
    /// The later readings that match in the file, and those that match a line that `reading` does not.
    pub matching: Set,
    pub with_more: Set,
}

impl Query for Readings<'_> {
    type Found = Finding;
    type Scratch = Vec<Cache>;

    fn scratch(&self, deadline: &Deadline) -> Vec<Cache> {
        self.each.iter().map(|_| Cache::new(deadline.clone())).collect()
    }

    fn examine(&self, file: &mut File, caches: &mut Vec<Cache>) -> Result<Option<Finding>, Miss> {
        let SearchRequest { mode, before, after, symbols, offset, .. } = *self.request;
        let (turn, is_large) = (file.turn(), file.size() >= LARGE_FILE_BYTES);
        let await_offset = || {
            let pages = &self.each[..=self.leader.load(Relaxed)];
            if offset > 0
                && mode == Mode::Matches
                && pages.iter().any(|it| it.page.rows_to_pass() > 0)
            {
                turn();
            }
        };
        if is_large {
            await_offset();
        }
        let wants_symbols =
            symbols && supports(name_of(file.path)) && file.size() <= MAX_PARSED_BYTES;
        let leaves_early =
            is_large && !wants_symbols && self.each.len() == 1 && self.each[0].takes_every_row();
        if leaves_early {
            turn();
        }
        let subject = Subject {
            leaves_early,
            path: file.path,
            deadline: file.deadline,
            wants_symbols,
            await_offset: &await_offset,
        };
        let reach = match wants_symbols || self.each.iter().any(|it| it.seeker.matcher.spans_lines)
        {
            true => Reach::WholeFile,
            false => Reach::Lines { before, after },
        };
        let mut finding = self.blank_finding();
        let escapes = self.unescapes.then(|| Escapes::of(file.path, file.size())).flatten();
        let read = file.read(reach, |window| {
            let text = escapes.and_then(|escapes| revealed(&window, escapes, &self.each, caches));
            let respelled = text.as_ref().map(|text| window.respelled(text));
            self.search(&subject, &respelled.unwrap_or(window), is_large, &mut finding, caches)
        });
        read.map_err(|miss| match miss {
            Miss::Changed if finding.found.has_left => Miss::ChangedTooLate,
            miss => miss,
        })?;

        let Finding { reading, found, matching, .. } = &finding;
        (file.bytes_read, file.is_cut_short) = (found.bytes_read, found.is_cut_short);
        file.is_other_encoding = found.is_other_encoding;
        Ok((*matching != 0 || self.each[*reading].rows_of(found).is_some()).then_some(finding))
    }

    fn weight(&self, Finding { reading, found, .. }: &Finding) -> f32 {
        let (page, records) = (&self.each[*reading].page, &found.rows.records);
        let is_a_row = self.request.mode != Mode::Matches && !page.is_closed();
        page.weight(records.len().max(is_a_row.into()) as u64, records.output_bytes())
    }
}

impl Readings<'_> {
    pub fn blank_finding(&self) -> Finding {
        Finding {
            reading: self.leader.load(Relaxed),
            found: Found::default(),
            matching: 0,
            with_more: 0,
        }
    }

    /// Returns whether the rest of the file could change the answer.
    pub fn search(
        &self,
        file: &Subject,
        window: &Window,
        is_large: bool,
        finding: &mut Finding,
        caches: &mut [Cache],
    ) -> bool {
        let matches = |reading: usize, caches: &mut [Cache]| {
            self.each[reading].seeker.finds_any(window, file.deadline, &mut caches[reading])
        };
        if let Some(reading) = (0..finding.reading).find(|&it| matches(it, caches) != Some(false)) {
            let matching = finding.matching | Set::from(finding.found.count > 0) << finding.reading;
            *finding = Finding { reading, found: Found::default(), matching, with_more: matching };
        }
        let (reading, lines) = (finding.reading, &self.each[finding.reading]);
        lines.search(file, window, &mut finding.found, &mut caches[reading]);
        let wants_more = reading > 0 || lines.wants_more(&finding.found);
        // Other lines would change no list of files, and are not worth the rest of a large file.
        if self.request.mode == Mode::Files && finding.found.count > 0 || is_large && !wants_more {
            finding.with_more = 0;
            return reading > 0;
        }

        let known = self.with_more.load(Relaxed) | finding.with_more;
        for other in (reading + 1..self.each.len()).filter(|other| known >> other & 1 == 0) {
            let has_match = matches(other, caches);
            finding.found.is_cut_short |= has_match.is_none();
            if has_match == Some(true) {
                let both =
                    caches.get_disjoint_mut([other, reading]).expect("they are two readings");
                let (matcher, bytes) =
                    (self.each[other].seeker.matcher, window.lines.bytes.clone());
                let has_more =
                    matcher.finds_more_than(lines.seeker.matcher, window.text, bytes, both);
                finding.matching |= 1 << other;
                finding.with_more |= Set::from(has_more) << other;
            }
        }
        !finding.found.is_cut_short && (wants_more || self.each.len() > 1)
    }
}
