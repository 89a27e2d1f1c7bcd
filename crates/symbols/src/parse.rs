//! Runs tree-sitter, but never its error recovery at length: its time and memory grow with the square of
//! the text. Six kilobytes of `x=>x=>...` in C take over a gigabyte.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tree_sitter::{LogType, ParseOptions, ParseState, Parser, Tree};

/// Watching a parse slows it, and recovery from less text than this costs little.
pub const MAX_UNWATCHED_BYTES: usize = 1024;
/// A tree takes some fifty times the memory of its text.
const MAX_WHOLE_BYTES: usize = 2 << 20;
/// A statement in every one of the languages.
const PADDING: &str = "\n0;";
/// Recovery is dearest at the end of the text. This much padding lets the progress callback, which runs
/// once in 100 steps, stop the parse before it gets there.
const PADDING_STATEMENTS: usize = 50;

/// `None` if the source has an error, or if `stop` said to give up. The source may be padded.
pub fn parse_cleanly(
    parser: &mut Parser,
    source: &mut Vec<u8>,
    stop: &dyn Fn() -> bool,
) -> Option<Tree> {
    let failed = Arc::new(AtomicBool::new(false));
    parser.reset();
    parser.set_logger(None);
    if source.len() > MAX_UNWATCHED_BYTES {
        source.extend(PADDING.repeat(PADDING_STATEMENTS).bytes());
        // Only the log tells of the first error. `ParseState::has_error` misses those that are recovered from.
        let failed = Arc::clone(&failed);
        parser.set_logger(Some(Box::new(move |kind, message| {
            if kind == LogType::Parse && message.starts_with("resume version") {
                failed.store(true, Ordering::Relaxed);
            }
        })));
    }
    let tree = parse(parser, source, |state| {
        state.has_error() || failed.load(Ordering::Relaxed) || stop()
    })?;
    (!tree.root_node().has_error()).then_some(tree)
}

/// A tree that may hold errors. `None` if the source is too long or too broken, or if `stop` said to give up.
pub fn parse_whole(parser: &mut Parser, source: &[u8], stop: &dyn Fn() -> bool) -> Option<Tree> {
    if source.len() > MAX_WHOLE_BYTES {
        return None;
    }
    // Counted in steps, not time, so that the answer is the same on every run. Real code takes a tenth of this.
    let mut hundreds_of_steps = 0..100 + source.len() / 10;
    parse(parser, source, |_| hundreds_of_steps.next().is_none() || stop())
}

fn parse(
    parser: &mut Parser,
    source: &[u8],
    mut gives_up: impl FnMut(&ParseState) -> bool,
) -> Option<Tree> {
    let mut progress = |state: &ParseState| {
        if gives_up(state) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let mut read = |offset: usize, _| source.get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}
