//! Reads and matches candidates, and reports what became of each.

use std::mem::take;

use super::findings::{Findings, Region};
use crate::base::request::Mode;
use crate::base::request::SearchRequest;
use crate::base::stamp::Stamp;
use crate::exec::Deadline;
use crate::matcher::{Cache, Matcher};
use crate::read::{Buffer, Miss, Policy, Source};
use crate::report::{Batch, Bound, Event, FileRows};
use crate::tree::Site;
use crate::walk::{Anchor, Candidate, Run, Step};

/// Files searched between two looks at the clock.
const FILES_PER_CHECK: usize = 4;

#[derive(Default)]
pub struct Scratch {
    buffer: Buffer,
    cache: Cache,
}

pub struct Searcher<'a> {
    pub request: &'a SearchRequest,
    pub matcher: &'a Matcher,
    pub policy: Policy,
    pub site: &'a Site,
    pub deadline: &'a Deadline,
    pub counts_other_encodings: bool,
}

impl Searcher<'_> {
    pub fn search_run<'a>(
        &self,
        mut run: Run<'a>,
        scratch: &mut Scratch,
        steps: &mut Vec<Step<'a>>,
    ) -> Batch {
        let SearchRequest { offset, max, max_output_bytes, .. } = *self.request;
        run.move_anchor_closer();
        let events = Vec::with_capacity(run.files.len() + 2 * run.passed.len() + 1);
        let mut batch = Batch { paths: take(&mut run.paths), events, ..Batch::default() };
        let is_alone = run.files.len() == 1;
        for (at, file) in run.files.iter().enumerate() {
            // By then the collector has ended the answer.
            let is_full = offset == 0 && batch.records.output_bytes() > max_output_bytes;
            if is_full || batch.records.len() as u64 > offset + max {
                return batch;
            }
            run.passed.get(at).inspect(|tally| batch.count(tally));
            let path = &batch.paths[file.path.clone()];
            if at.is_multiple_of(FILES_PER_CHECK) && self.deadline.is_due() {
                batch.events.push(Event::ended(Bound::Timeout, file.path.clone()));
                return batch;
            }
            if let Some(tally) =
                file.known.and_then(|it| it.ruled_out_by(|| run.anchor.stat_file(path)))
            {
                batch.count(&tally);
                continue;
            }
            let source = Source::new(run.anchor.open_file(path));
            // A large file gets a step of its own, so that it holds up neither rows nor neighbours.
            if !is_alone && source.as_ref().is_ok_and(Source::is_large) {
                steps.extend(run.split_at(at, &batch.paths).map(Step::Files));
                return batch;
            }
            self.search_file(source, &run.anchor, file, 0, scratch, &mut batch);
        }
        run.passed.get(run.files.len()).inspect(|tally| batch.count(tally));
        batch
    }

    /// A file's rows after the first `unwritten`, without counting the file a second time.
    pub fn search_again(&self, boundary: &Anchor, path: &[u8], unwritten: u64) -> Batch {
        let mut batch = Batch { paths: path.to_vec(), ..Batch::default() };
        let file = Candidate { path: 0..path.len(), is_named: true, known: None };
        self.search_file(
            Source::new(boundary.open_file(path)),
            boundary,
            &file,
            unwritten,
            &mut Scratch::default(),
            &mut batch,
        );
        batch.events.retain(|event| {
            !matches!(event, Event::Searched { .. } | Event::Missed { bound: Bound::MaxCount, .. })
        });
        batch
    }

    fn search_file(
        &self,
        source: Result<Source, Miss>,
        anchor: &Anchor,
        file: &Candidate,
        unwritten: u64,
        scratch: &mut Scratch,
        batch: &mut Batch,
    ) {
        let first_record = batch.records.len();
        let mut attempt = |source: Result<Source, Miss>, batch: &mut Batch| {
            let outcome = self.try_file(&source?, file, unwritten, scratch, batch);
            outcome.inspect_err(|_| batch.records.truncate(first_record))
        };
        // A save is over in a moment, so a file that changed gets a second chance.
        let outcome = match attempt(source, batch) {
            Err(Miss::Changed) => {
                attempt(Source::new(anchor.open_file(&batch.paths[file.path.clone()])), batch)
            }
            outcome => outcome,
        };
        if let Err(miss) = outcome {
            batch.events.push(Event::missed(miss, file.path.clone()));
        }
    }

    fn try_file(
        &self,
        source: &Source,
        file: &Candidate,
        unwritten: u64,
        Scratch { buffer, cache }: &mut Scratch,
        batch: &mut Batch,
    ) -> Result<(), Miss> {
        let path = &batch.paths[file.path.clone()];
        let first_record = batch.records.len();
        let mut findings = Findings::new(self, source, path, unwritten, &mut batch.records);

        let known =
            file.known.filter(|known| !self.matcher.spans_lines && known.narrows(&source.stat));
        match known {
            Some(known) if known.is_verbatim() && !self.request.has_context() => {
                for Region { bytes, first_line } in known.regions() {
                    let (base, part) = (bytes.start, source.part(buffer, bytes)?);
                    findings.search(
                        &part,
                        Region { bytes: 0..part.len(), first_line },
                        base,
                        cache,
                    );
                    source.confirm(&part)?;
                }
            }
            _ => {
                let text =
                    source.text(buffer, Policy { takes_binary: file.is_named, ..self.policy })?;
                match known {
                    Some(known) => {
                        known.regions().for_each(|region| findings.search(&text, region, 0, cache))
                    }
                    None => findings.search(
                        &text,
                        Region { bytes: 0..text.len(), first_line: 1 },
                        0,
                        cache,
                    ),
                }
                source.confirm(&text)?;
            }
        }

        let Findings { count, bytes_read, is_cut_short, is_other_encoding, .. } = findings;
        let is_other_encoding = known.map_or(is_other_encoding, |known| known.is_other_encoding());
        let (path, size) = (file.path.clone(), source.stat.size);
        batch.events.push(Event::Searched {
            path: path.clone(),
            size,
            bytes_read,
            is_other_encoding,
        });
        // Part of a count would pass for the whole, while part of the rows is still their start.
        if count > 0 && !(is_cut_short && self.request.mode == Mode::Count) {
            let records = first_record..batch.records.len();
            let rows = FileRows {
                path: path.clone(),
                stamp: Stamp::of(&source.stat),
                total: count,
                unwritten,
                records,
            };
            self.report(rows, batch);
        }
        if is_cut_short {
            batch.events.push(Event::ended(Bound::Timeout, path));
        }
        Ok(())
    }

    fn report(&self, mut rows: FileRows, batch: &mut Batch) {
        let SearchRequest { mode, max_count, .. } = *self.request;
        let path = rows.path.clone();
        let has_more = mode != Mode::Files && max_count.is_some_and(|limit| rows.total > limit);
        rows.total -= u64::from(has_more);
        if mode == Mode::Matches {
            batch.events.push(Event::Rows(rows));
        } else {
            let count = (mode == Mode::Count).then_some(rows.total);
            batch.records.add_file(&self.site.show(&batch.paths[path.clone()]), count);
            batch.events.push(Event::Files(rows.records.start..batch.records.len()));
        }
        if has_more {
            batch.events.push(Event::Missed { bound: Bound::MaxCount, path, cause: None });
        }
    }
}
