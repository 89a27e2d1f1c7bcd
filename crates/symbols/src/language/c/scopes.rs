//! The places where items of C and C++ stand.

use super::declarations::{enumerator, in_file, in_record};
use crate::language::rules::{Gate, Scope};
use crate::pattern::Pattern;

pub static FILE: Scope = Scope { read_values: Some(in_file), ..DECLARATIONS };
pub static MEMBERS: Scope =
    Scope { wrappers: &[("struct A{", "};")], read_values: Some(in_record), ..DECLARATIONS };
pub static ENUMERATORS: Scope =
    Scope { commas: true, labels: Gate::Never, read_values: Some(enumerator), ..DECLARATIONS };
/// Statements are not parsed, so the macros among them do no harm.
pub static CODE: Scope =
    Scope { labels: Gate::If(&OPENS_LOCAL_TYPE), clue: Some(&HOLDS_TYPE), ..DECLARATIONS };
const DECLARATIONS: Scope =
    Scope { labels: Gate::If(&MAY_LABEL), values: Gate::Never, ..Scope::PLAIN };

static MAY_LABEL: Pattern = Pattern::new(r"[{\#] | \b(typedef|using|default|delete)\b");
static OPENS_LOCAL_TYPE: Pattern =
    Pattern::new(r"\Atypedef\s | \A((static|const)\s+)*(struct|class|union|enum)\b[^=(){]*\{");
static HOLDS_TYPE: Pattern =
    Pattern::new(r"\btypedef\s | \b(struct|class|union|enum)\b[^=(){;]*\{");
