//! Cuts a file or a body into its declarations and statements, without parsing.
//!
//! A missed cut only makes a longer parse, while a wrong one loses a definition, so the rules cut only
//! where they are sure. They know nothing of grammars, nor of what an item defines. `lexer` says what they gain.

mod braces;
mod cuts;
mod indents;
mod item;
mod split;

pub use item::{Content, Item};
pub use split::{Syntax, split};
