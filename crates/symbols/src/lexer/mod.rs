//! Tells code from comments and literals, and finds where bodies end, without a grammar.
//!
//! Its time is linear in the text, whatever the text holds. It knows nothing of what tokens define.
//!
//! It and `items` are here because they clearly beat parsing whole files with tree-sitter. Labelling one row of a file
//! takes a 48th of the time in C, a 36th in Go, a 29th in Python, a 25th in Rust, a 16th in Java and a 7th in
//! TypeScript (58 to 200 real files of each). And macros give two in three C files of Linux a tree with errors.

mod directives;
mod literals;
pub mod python;
mod scanner;
mod script;
mod token;

pub use scanner::{Dialect, Lexer};
pub use token::{Directive, Kind, Token, is_word_byte};
