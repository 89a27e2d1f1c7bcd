//! Counts the matching lines of one file under one reading, and writes the rows of those that the page may take.

use std::ops::ControlFlow;
use std::time::Instant;

use repo_search_symbols::enclosing;

use super::pieces::{Limits, Piece, Seeker};
use super::progress::COUNTING_TIME;
use crate::base::bound::Bound;
use crate::base::path::name_of;
use crate::base::request::{Mode, SearchRequest};
use crate::exec::Deadline;
use crate::matcher::Cache;
use crate::read::Window;
use crate::report::{FileRows, Page, RowWriter};
use crate::tree::Site;

/// What a stream asks for when it wants no limit: JavaScript's largest whole number.
const UNLIMITED: u64 = (1 << 53) - 1;
/// Fewer rows than this wait for their file's end, so that it can be read again if it has changed.
const MAX_HELD_BYTES: u64 = 1 << 20;

pub struct MatchingLines<'a> {
    pub request: &'a SearchRequest,
    pub seeker: Seeker<'a>,
    pub site: &'a Site,
    pub page: Page<'a>,
}

/// The file at hand.
pub struct Subject<'a> {
    pub path: &'a [u8],
    pub deadline: &'a Deadline,
    pub wants_symbols: bool,
    /// Every earlier file is committed and the page takes every row, so its rows need not wait for its end.
    pub leaves_early: bool,
    /// Waits until the earlier files are counted, if only that tells which rows the offset takes.
    pub await_offset: &'a dyn Fn(),
}

/// What one file has given so far.
#[derive(Default)]
pub struct Found {
    pub count: u64,
    pub rows: FileRows,
    /// Where the match of each row starts, if symbols are wanted.
    offsets: Vec<usize>,
    pub bytes_read: u64,
    pub is_cut_short: bool,
    pub is_other_encoding: bool,
    /// When its rows came to be more than the page takes.
    overflowed: Option<Instant>,
    /// The time for counting the rest ran out.
    pub is_undercounted: bool,
    /// Some of its rows are on the page already.
    pub has_left: bool,
}

impl MatchingLines<'_> {
    pub fn search(&self, file: &Subject, window: &Window, found: &mut Found, cache: &mut Cache) {
        let (Subject { path, deadline, leaves_early, .. }, limits) = (file, self.limits(found));
        if let Some(piece) = self.seeker.in_one_piece(window, limits, deadline, cache) {
            if piece.count > 0 {
                (file.await_offset)();
            }
            self.add(piece, (path, *leaves_early), window, found, cache);
        } else {
            self.seeker.in_pieces(window, limits, deadline, |piece| {
                self.add(piece, (path, *leaves_early), window, found, cache);
                self.wants_more(found)
            });
        }
        if file.wants_symbols && !found.offsets.is_empty() {
            let symbols =
                enclosing(name_of(path), window.text, &found.offsets, &|| deadline.is_due());
            found.is_cut_short |= symbols.is_none();
            found.rows.symbols = symbols.unwrap_or_default();
        }
    }

    pub fn takes_every_row(&self) -> bool {
        let SearchRequest { mode, offset, max, max_output_bytes, .. } = *self.request;
        mode == Mode::Matches && offset == 0 && max.min(max_output_bytes) >= UNLIMITED
    }

    pub fn wants_more(&self, found: &Found) -> bool {
        self.limits(found).count > 0
    }

    /// How many rows the file adds to the total, if it has any part in the answer.
    pub fn rows_of(&self, found: &Found) -> Option<u64> {
        match self.request.mode {
            // Part of a count would pass for the whole, while part of the rows is still their start.
            Mode::Count | Mode::FilesWithoutMatch if found.is_cut_short => None,
            Mode::FilesWithoutMatch => (found.count == 0).then_some(1),
            _ => (found.count > 0).then_some(found.count.min(self.max_count())),
        }
    }

    /// Breaks with the bound that kept a row off the page.
    pub fn add_to_page(&self, path: &str, found: &Found, rows: u64) -> ControlFlow<Bound> {
        match self.request.mode {
            Mode::Matches => self.page.add_rows(path, &found.rows),
            mode => self.page.add_file(path, (mode == Mode::Count).then_some(rows)),
        }
    }

    pub fn max_count(&self) -> u64 {
        self.request.max_count.unwrap_or(u64::MAX - 1)
    }

    /// How many more matching lines could change the answer. One past a bound shows that there are more.
    fn limits(&self, found: &Found) -> Limits {
        let left = |most: u64| (most + 1).saturating_sub(found.count);
        let hits = left(self.max_count().min(self.page.rows_to_pass() + self.page.room()));
        let (count, hits) = match self.request.mode {
            _ if found.is_cut_short || found.is_undercounted => (0, 0),
            Mode::Matches if self.request.totals => (left(self.max_count()), hits),
            Mode::Matches => (hits, hits),
            Mode::Count => (left(self.max_count()), 0),
            _ => (left(0), 0),
        };
        Limits { count, hits: if self.page.is_closed() { 0 } else { hits } }
    }

    fn add(
        &self,
        piece: Piece,
        (path, leaves_early): (&[u8], bool),
        window: &Window,
        found: &mut Found,
        cache: &mut Cache,
    ) {
        let (limits, mut writer) = (self.limits(found), None);
        for (row, hit) in
            (found.count..self.max_count().min(found.count + limits.hits)).zip(&piece.hits)
        {
            let FileRows { passed, records, .. } = &mut found.rows;
            if row < self.page.rows_to_pass() {
                *passed += 1;
            } else if records.output_bytes() <= self.request.max_output_bytes {
                let new =
                    || RowWriter::new(self.request, self.seeker.matcher, &self.site.show(path));
                writer.get_or_insert_with(new).write(records, window.text, hit, cache);
                if cache.was_interrupted() {
                    records.truncate(records.len() - 1);
                    break;
                }
                found.offsets.extend(self.request.symbols.then_some(hit.found.matched.start));
            }
        }
        if leaves_early && found.rows.records.output_bytes() > MAX_HELD_BYTES {
            _ = self.page.add_rows(&self.site.show(path), &std::mem::take(&mut found.rows));
            found.has_left = true;
        }
        found.count += piece.count.min(limits.count);
        found.bytes_read += piece.bytes_read;
        found.is_cut_short |= piece.is_cut_short || cache.was_interrupted();
        found.is_other_encoding |= piece.is_other_encoding;
        if self.request.mode == Mode::Matches && piece.count > limits.hits {
            let overflowed = found.overflowed.get_or_insert_with(Instant::now);
            found.is_undercounted = overflowed.elapsed() > COUNTING_TIME;
        }
    }
}
