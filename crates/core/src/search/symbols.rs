//! Gives each returned row the definition around it.

use std::mem::take;

use parking_lot::Mutex;
use repo_search_symbols::{Symbol, enclosing, supports};

use crate::base::path::name_of;
use crate::base::stamp::Stamp;
use crate::exec::Deadline;
use crate::exec::ordered;
use crate::read::{Buffer, Policy, Source};
use crate::report::{Bound, Collector, Returned, USUAL_NAME_BYTES, escaped_length};
use crate::walk::Anchor;

pub fn add(
    collector: &Mutex<Collector>,
    boundary: &Anchor,
    policy: Policy,
    deadline: &Deadline,
    max_output_bytes: u64,
) {
    let files = take(&mut collector.lock().returned);
    let rows = files.iter().map(|file| file.offsets.len()).sum();
    let mut symbols = Vec::with_capacity(rows);
    let parser = Parser { boundary, policy: Policy { takes_binary: true, ..policy }, deadline };
    ordered::run(&parser, files, |found| found.map(|found| symbols.extend(found)).is_some());

    let mut collector = collector.lock();
    let mut bound = Bound::Timeout;
    let mut room =
        max_output_bytes.saturating_sub(collector.output_bytes) as usize + rows * USUAL_NAME_BYTES;
    let overflows = |symbol: &Option<Symbol>| {
        let name_bytes = symbol.as_ref().map_or(0, |symbol| escaped_length(symbol.name.as_bytes()));
        room.checked_sub(name_bytes).map(|left| room = left).is_none()
    };
    if let Some(first) = symbols.iter().position(overflows) {
        bound = Bound::MaxOutputBytes;
        symbols.truncate(first);
    }
    if symbols.len() < rows {
        collector.miss(bound, || None, Some("some rows lack their symbol".into()));
        symbols.resize(rows, None);
    }
    collector.summary.symbols = Some(symbols);
}

struct Parser<'a> {
    boundary: &'a Anchor,
    policy: Policy,
    deadline: &'a Deadline,
}

impl ordered::Job for Parser<'_> {
    type Task = Returned;
    /// None when time ran out.
    type Output = Option<Vec<Option<Symbol>>>;
    type Scratch = Buffer;

    fn work(&self, file: Returned, buffer: &mut Buffer, _: &mut Vec<Returned>) -> Self::Output {
        let name = name_of(&file.path);
        let source = supports(name).then(|| Source::new(self.boundary.open_file(&file.path)).ok());
        // In a file that has changed since, the offsets could point into any definition.
        let source = source.flatten().filter(|source| Stamp::of(&source.stat) == file.stamp);
        match source.and_then(|source| source.text(buffer, self.policy).ok()) {
            Some(_) if self.deadline.is_due() => None,
            Some(text) => enclosing(name, &text, &file.offsets, &|| self.deadline.is_due()),
            None => Some(vec![None; file.offsets.len()]),
        }
    }
}
