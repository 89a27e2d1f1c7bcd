//! The part of a search's rows that the caller asked for: after the offset, and up to the bounds.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use repo_search_symbols::Symbol;

use super::outbox::{Outbox, Parcel};
use super::records::{Records, append_string, escaped_length, saturate};
use crate::base::bound::Bound;
use crate::base::request::SearchRequest;

/// The most that JSON adds to the strings of a file, a count and a symbol.
const FILE_FRAMING: usize = r#""","#.len();
const COUNT_FRAMING: usize = r#"{"file":"","count":4294967295},"#.len();
const SYMBOL_FRAMING: usize = 76;

/// Rows that run ahead of their turn take at most this much memory, however large the answer may be.
const MAX_WAITING_BYTES: u64 = 8 << 20;

#[derive(Default)]
pub struct FileRows {
    /// How many of the file's rows the offset took. They have no record.
    pub passed: u64,
    pub records: Records,
    /// One for each record, or none at all.
    pub symbols: Vec<Option<Symbol>>,
}

/// Only commits change it, one at a time and in path order. Any thread may read how far they have come.
pub struct Page<'a> {
    request: &'a SearchRequest,
    outbox: &'a Outbox,
    passed: AtomicU64,
    rows: AtomicU64,
    output_bytes: AtomicU64,
}

impl<'a> Page<'a> {
    pub fn new(request: &'a SearchRequest, outbox: &'a Outbox) -> Page<'a> {
        Page { request, outbox, passed: 0.into(), rows: 0.into(), output_bytes: 0.into() }
    }

    pub fn passed_over(&self) -> u64 {
        self.passed.load(Relaxed)
    }

    /// How many more rows the offset takes.
    pub fn rows_to_pass(&self) -> u64 {
        self.request.offset - self.passed_over()
    }

    /// How many more rows there is room for, at most.
    pub fn room(&self) -> u64 {
        self.request.max.saturating_sub(self.rows.load(Relaxed))
    }

    /// Whether a bound has kept a row out.
    pub fn is_closed(&self) -> bool {
        self.rows.load(Relaxed) > self.request.max
            || self.output_bytes.load(Relaxed) > self.request.max_output_bytes
    }

    /// How much of what may wait for its turn these rows take up.
    pub fn weight(&self, rows: u64, output_bytes: u64) -> f32 {
        let most_bytes = self.request.max_output_bytes.min(MAX_WAITING_BYTES);
        let rows = rows as f32 / (self.rows_to_pass() + self.room() + 1) as f32;
        rows.max(output_bytes as f32 / (most_bytes + 1) as f32)
    }

    /// Adds a row that is a file. Breaks with the bound that kept it out.
    pub fn add_file(&self, path: &str, count: Option<u64>) -> ControlFlow<Bound> {
        if self.rows_to_pass() > 0 {
            add(&self.passed, 1);
            return Continue(());
        }
        let framing = if count.is_some() { COUNT_FRAMING } else { FILE_FRAMING };
        self.admit((framing + escaped_length(path.as_bytes())) as u64)?;
        self.outbox.add(|Parcel { text, numbers, rows, .. }| {
            numbers.push(append_string(text, path));
            numbers.extend(count.map(saturate));
            *rows += 1;
        });
        Continue(())
    }

    /// Adds the rows that there is room for. Breaks with the bound that kept the next one out.
    pub fn add_rows(&self, path: &str, found: &FileRows) -> ControlFlow<Bound> {
        let FileRows { passed, records, symbols } = found;
        add(&self.passed, *passed);
        let symbol_of = |row: usize| symbols.get(row).and_then(Option::as_ref);
        let mut admitted = 0;
        let flow = (0..records.len()).try_for_each(|row| {
            let size =
                |it: &Symbol| SYMBOL_FRAMING + it.kind.len() + escaped_length(it.name.as_bytes());
            self.admit(records.output_bytes_of(row) + symbol_of(row).map_or(0, size) as u64)?;
            admitted += 1;
            Continue(())
        });
        if admitted == 0 {
            return flow;
        }
        self.outbox.add(|parcel| {
            parcel.numbers.extend([append_string(&mut parcel.text, path), admitted as u32]);
            parcel.rows += admitted as u32;
            if !self.request.symbols {
                return records.copy(0..admitted, parcel);
            }
            for row in 0..admitted {
                records.copy(row..row + 1, parcel);
                append_symbol(parcel, symbol_of(row));
            }
        });
        flow
    }

    fn admit(&self, output_bytes: u64) -> ControlFlow<Bound> {
        match (add(&self.rows, 1), add(&self.output_bytes, output_bytes)) {
            (rows, _) if rows > self.request.max => Break(Bound::MaxResults),
            (_, bytes) if bytes > self.request.max_output_bytes => Break(Bound::MaxOutputBytes),
            _ => Continue(()),
        }
    }
}

/// There is one writer at a time, which spares each row a locked instruction.
fn add(counter: &AtomicU64, amount: u64) -> u64 {
    let sum = counter.load(Relaxed) + amount;
    counter.store(sum, Relaxed);
    sum
}

fn append_symbol(Parcel { text, numbers, .. }: &mut Parcel, symbol: Option<&Symbol>) {
    let Some(Symbol { kind, name, start_line, end_line, .. }) = symbol else {
        return numbers.push(0);
    };
    let (kind, name) = (append_string(text, kind), append_string(text, name));
    numbers.extend([saturate(*start_line), saturate(*end_line), kind, name]);
}
