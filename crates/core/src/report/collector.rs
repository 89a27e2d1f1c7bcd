//! Takes batches in path order, applies the bounds on the whole answer, and decides where it ends.

use std::ops::{ControlFlow, Range};

use super::records::append_string;
use super::{Answer, Batch, Bound, Event, FileRows, Gap, Records, Summary, Tally};
use crate::base::request::SearchRequest;
use crate::base::stamp::Stamp;
use crate::tree::Site;

const MAX_PATHS_PER_GAP: usize = 20;

/// A file with rows in the answer.
pub struct Returned {
    pub path: Vec<u8>,
    pub stamp: Stamp,
    /// Where each row's match starts.
    pub offsets: Vec<usize>,
}

#[derive(Default)]
pub struct Collector {
    pub summary: Summary,
    pub tally: Tally,
    /// Kept only when symbols are wanted.
    pub returned: Vec<Returned>,
    text: Vec<u8>,
    numbers: Vec<u32>,
    rows: u64,
    pub output_bytes: u64,
}

/// Searches a file again, leaving this many of its rows unwritten.
type SearchAgain<'a> = &'a dyn Fn(&[u8], u64) -> Batch;

impl Collector {
    /// Breaks once the answer is settled.
    pub fn commit(
        &mut self,
        batch: Batch,
        request: &SearchRequest,
        site: &Site,
        search_again: Option<SearchAgain>,
    ) -> ControlFlow<()> {
        let Batch { paths, events, records } = batch;
        let show = |path: Range<usize>| Some(site.show(&paths[path]).into_owned());
        for event in events {
            let mut reached = 0..0;
            match event {
                Event::Counted(tally) => {
                    self.tally += &tally;
                    reached = 0..paths.len();
                }
                Event::Searched { path, size, bytes_read, is_other_encoding } => {
                    self.tally.text_bytes += size;
                    self.tally.other_encodings += u32::from(is_other_encoding);
                    self.summary.stats.files_read += 1;
                    self.summary.stats.bytes_read += bytes_read;
                    reached = path;
                }
                Event::Binary => self.tally.skipped.binary += 1,
                Event::Missed { bound, path, cause } => self.miss(bound, || show(path), cause),
                Event::Ended { bound: Bound::WalkBudget, path } => {
                    self.tally.scanned += request.walk_budget + 1;
                    reached = path;
                }
                Event::Ended { bound, path } => return self.end(bound, show(path)),
                Event::Files(files) => {
                    let passed = self.pass_over(files.len() as u64, request) as usize;
                    let (taken, bound) =
                        self.admit(&records, files.start + passed..files.end, request);
                    self.append(&records, taken);
                    bound.map_or(ControlFlow::Continue(()), |bound| self.end(bound, None))?;
                }
                Event::Rows(rows) => {
                    let path = &paths[rows.path.clone()];
                    let to_pass = request.offset - self.summary.passed_over;
                    // Rows that the offset passes over may have used up the room for those after them.
                    let lacks_rows = request.offset > 0 && (rows.records.len() as u64) < rows.total;
                    match search_again.filter(|_| lacks_rows && to_pass < rows.total) {
                        Some(search) => self.commit(search(path, to_pass), request, site, None)?,
                        None => self.add_rows(&rows, path, &records, request, site)?,
                    }
                }
            }
            if self.tally.scanned > request.walk_budget {
                self.tally.scanned = request.walk_budget;
                return self.end(Bound::WalkBudget, show(reached));
            }
            if self.tally.text_bytes > request.max_total_bytes {
                return self.end(Bound::MaxTotalBytes, show(reached));
            }
        }
        ControlFlow::Continue(())
    }

    /// Puts the bound that ends the answer first among its gaps.
    pub fn end(&mut self, bound: Bound, place: Option<String>) -> ControlFlow<()> {
        let paths = Vec::from_iter(place);
        self.summary.gaps.retain(|gap| gap.bound != bound);
        self.summary.gaps.insert(0, Gap { bound, count: paths.len() as u64, paths, cause: None });
        ControlFlow::Break(())
    }

    pub fn into_answer(self) -> Answer {
        let Collector { summary, tally, text, numbers, .. } = self;
        let Tally { scanned, skipped, other_encodings, .. } = tally;
        let summary =
            Summary { scanned, skipped, met_other_encoding: other_encodings > 0, ..summary };
        Answer { summary, text, numbers }
    }

    pub fn miss(
        &mut self,
        bound: Bound,
        path: impl FnOnce() -> Option<String>,
        cause: Option<Box<str>>,
    ) {
        self.tally.skipped.large += u32::from(bound == Bound::MaxFileBytes);
        self.tally.skipped.unreadable += u32::from(bound == Bound::Unreadable);
        let gaps = &mut self.summary.gaps;
        let at = gaps.iter().position(|gap| gap.bound == bound).unwrap_or_else(|| {
            gaps.push(Gap { bound, count: 0, paths: Vec::new(), cause: cause.map(String::from) });
            gaps.len() - 1
        });
        gaps[at].count += 1;
        if gaps[at].paths.len() < MAX_PATHS_PER_GAP {
            gaps[at].paths.extend(path());
        }
    }

    fn add_rows(
        &mut self,
        rows: &FileRows,
        path: &[u8],
        records: &Records,
        request: &SearchRequest,
        site: &Site,
    ) -> ControlFlow<()> {
        let passed = self.pass_over(rows.total, request).saturating_sub(rows.unwritten) as usize;
        let offered = (rows.records.start + passed).min(rows.records.end)..rows.records.end;
        let (taken, bound) = self.admit(records, offered, request);
        if !taken.is_empty() {
            self.numbers
                .extend([append_string(&mut self.text, &site.show(path)), taken.len() as u32]);
            self.append(records, taken.clone());
            if request.symbols {
                let offsets = taken.map(|record| records.offset_of(record)).collect();
                self.returned.push(Returned { path: path.to_vec(), stamp: rows.stamp, offsets });
            }
        }
        bound.map_or(ControlFlow::Continue(()), |bound| self.end(bound, None))
    }

    /// How many of the next `count` rows the offset takes.
    fn pass_over(&mut self, count: u64, request: &SearchRequest) -> u64 {
        let passed = count.min(request.offset - self.summary.passed_over);
        self.summary.passed_over += passed;
        passed
    }

    /// The records that there is room for, and the bound that kept the next one out.
    fn admit(
        &mut self,
        records: &Records,
        offered: Range<usize>,
        request: &SearchRequest,
    ) -> (Range<usize>, Option<Bound>) {
        for record in offered.clone() {
            self.rows += 1;
            self.output_bytes += records.output_bytes_of(record);
            if self.rows > request.max {
                return (offered.start..record, Some(Bound::MaxResults));
            }
            if self.output_bytes > request.max_output_bytes {
                return (offered.start..record, Some(Bound::MaxOutputBytes));
            }
        }
        (offered, None)
    }

    fn append(&mut self, records: &Records, taken: Range<usize>) {
        let (text, numbers) = records.slices(taken);
        self.text.extend_from_slice(text);
        self.numbers.extend_from_slice(numbers);
    }
}
