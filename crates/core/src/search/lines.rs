//! Counts the matching lines of one file, and writes the rows of those that the page may take.

use std::ops::ControlFlow;

use repo_search_symbols::{enclosing, supports};

use super::pieces::{Piece, Seeker};
use crate::base::bound::Bound;
use crate::base::path::name_of;
use crate::base::request::{Mode, SearchRequest};
use crate::exec::Deadline;
use crate::matcher::Cache;
use crate::query::{File, Query};
use crate::read::{LARGE_FILE_BYTES, Miss, Reach, Window};
use crate::report::{Coverage, FileRows, Page, RowWriter};
use crate::tree::Site;

/// A larger file gets no symbols, so it need not be held whole.
const MAX_PARSED_BYTES: u64 = 64 << 20;

pub struct MatchingLines<'a> {
    pub request: &'a SearchRequest,
    pub seeker: Seeker<'a>,
    pub site: &'a Site,
    pub page: &'a Page<'a>,
}

/// What one file has given so far.
#[derive(Default)]
pub struct Found {
    count: u64,
    rows: FileRows,
    /// Where the match of each row starts, if symbols are wanted.
    offsets: Vec<usize>,
    bytes_read: u64,
    is_cut_short: bool,
    is_other_encoding: bool,
}

impl Query for MatchingLines<'_> {
    type Found = Found;
    type Scratch = Cache;

    fn scratch(&self, deadline: &Deadline) -> Cache {
        Cache::new(deadline.clone())
    }

    fn examine(&self, file: &mut File, cache: &mut Cache) -> Result<Option<Found>, Miss> {
        let SearchRequest { mode, before, after, symbols, .. } = *self.request;
        let (path, name, deadline, turn) =
            (file.path, name_of(file.path), file.deadline, file.turn());
        let wants_symbols = symbols && supports(name) && file.size() <= MAX_PARSED_BYTES;
        let reach = match wants_symbols || self.seeker.matcher.spans_lines {
            true => Reach::WholeFile,
            false => Reach::Lines { before, after },
        };
        // Which rows the offset takes is known only once the earlier files are counted.
        let await_offset = || {
            if mode == Mode::Matches && self.page.rows_to_pass() > 0 {
                turn();
            }
        };
        if file.size() >= LARGE_FILE_BYTES {
            await_offset();
        }
        let mut found = Found::default();
        file.read(reach, |window| {
            let wanted = self.lines_wanted(&found);
            if let Some(piece) = self.seeker.in_one_piece(&window, wanted, deadline, cache) {
                if piece.count > 0 {
                    await_offset();
                }
                self.add(piece, path, &window, &mut found, cache);
            } else {
                self.seeker.in_pieces(&window, wanted, deadline, |piece| {
                    self.add(piece, path, &window, &mut found, cache);
                    self.lines_wanted(&found) > 0
                });
            }
            if wants_symbols && !found.offsets.is_empty() {
                let symbols = enclosing(name, window.text, &found.offsets, &|| deadline.is_due());
                found.is_cut_short |= symbols.is_none();
                found.rows.symbols = symbols.unwrap_or_default();
            }
            self.lines_wanted(&found) > 0
        })?;
        (file.bytes_read, file.is_cut_short) = (found.bytes_read, found.is_cut_short);
        file.is_other_encoding = found.is_other_encoding;
        // Part of a count would pass for the whole, while part of the rows is still their start.
        Ok(Some(found).filter(|it| it.count > 0 && !(it.is_cut_short && mode == Mode::Count)))
    }

    fn weight(&self, Found { rows, .. }: &Found) -> f32 {
        self.page.weight(rows.records.len().max(1) as u64, rows.records.output_bytes())
    }
}

impl MatchingLines<'_> {
    pub fn commit(&self, path: &[u8], found: Found, coverage: &mut Coverage) -> ControlFlow<Bound> {
        let (path, max_count) = (self.site.show(path), self.max_count());
        match self.request.mode {
            Mode::Matches => self.page.add_rows(&path, &found.rows)?,
            Mode::Count => self.page.add_file(&path, Some(found.count.min(max_count)))?,
            Mode::Files | Mode::List => self.page.add_file(&path, None)?,
        }
        if found.count > max_count {
            coverage.miss(Bound::MaxCount, &path, None);
        }
        ControlFlow::Continue(())
    }

    fn max_count(&self) -> u64 {
        self.request.max_count.unwrap_or(u64::MAX - 1)
    }

    /// How many more matching lines could change the answer. One past a bound shows that there are more.
    fn lines_wanted(&self, found: &Found) -> u64 {
        let most = match self.request.mode {
            _ if found.is_cut_short => return 0,
            Mode::Matches => self.max_count().min(self.page.rows_to_pass() + self.page.room()),
            Mode::Count => self.max_count(),
            Mode::Files | Mode::List => 0,
        };
        (most + 1).saturating_sub(found.count)
    }

    fn add(
        &self,
        piece: Piece,
        path: &[u8],
        window: &Window,
        found: &mut Found,
        cache: &mut Cache,
    ) {
        let count = found.count + piece.count.min(self.lines_wanted(found));
        let mut writer = None;
        for (row, hit) in (found.count..count.min(self.max_count())).zip(&piece.hits) {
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
                found.offsets.extend(self.request.symbols.then_some(hit.matched.start));
            }
        }
        found.count = count;
        found.bytes_read += piece.bytes_read;
        found.is_cut_short |= piece.is_cut_short || cache.was_interrupted();
        found.is_other_encoding |= piece.is_other_encoding;
    }
}
