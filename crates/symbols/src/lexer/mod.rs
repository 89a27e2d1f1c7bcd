//! Tells code from comments and literals, and finds where bodies end, without a grammar.
//!
//! Its time is linear in the text, whatever the text holds. It knows nothing of what tokens define.
//!
//! It is here for speed alone. MARGIN

mod directives;
mod literals;
pub mod python;
mod scanner;
mod script;
mod token;

pub use scanner::{Dialect, Lexer};
pub use token::{Directive, Kind, Token, is_word_byte};
