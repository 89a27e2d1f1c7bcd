//! Writes the TypeScript for what crosses as JSON. `npm run generate` runs this with `UPDATE_TYPES=1`.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/native/generated/json.ts");

/// Each type that is reached from those that it visits, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            let docs = T::docs().unwrap_or_default();
            self.1.insert(T::ident(&self.0), format!("\n{docs}export {}\n", T::decl(&self.0)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_generated_types_are_current() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    all.visit::<crate::call::Request>();
    all.visit::<crate::base::request::Place>();
    all.visit::<crate::base::request::Selection>();
    all.visit::<crate::base::error::Error>();
    all.visit::<crate::index::Status>();
    all.visit::<crate::report::Coverage>();
    all.visit::<crate::search::SearchSummary>();
    all.visit::<crate::inventory::InventorySummary>();
    all.visit::<crate::rank::RankSummary>();
    all.visit::<crate::fuzzy::FuzzySummary>();
    all.visit::<crate::definitions::DefinitionsSummary>();
    all.visit::<crate::definitions::UsesSummary>();

    let heading = "// Generated from crates/core by `npm run generate`. Do not edit.\n";
    let lines = String::from_iter([heading.into()].into_iter().chain(all.1.into_values()));
    let generated = String::from_iter(lines.lines().map(|line| format!("{}\n", line.trim_end())));
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(FILE, &generated).unwrap();
    }
    let stored = fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(stored == generated, "src/native/generated is out of date: run `npm run generate`");
}
