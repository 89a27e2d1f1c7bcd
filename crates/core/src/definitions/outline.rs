//! Every definition of the selected files, in path order and then in source order.

use repo_search_symbols::{MAX_FILE_BYTES, Origin, has_outline};

use super::record::{DefinitionsSummary, Record, RecordPage};
use super::unparsed::Doubt;
use crate::base::error::Result;
use crate::base::path::name_of;
use crate::base::request::SearchRequest;
use crate::exec::Deadline;
use crate::query::{Context, File, Plan, Query, Wanted};
use crate::read::{Miss, Reach};
use crate::report::Summary;

/// How many records may wait for their turn.
const MAX_WAITING: u64 = 20_000;

struct Outlines<'a>(&'a SearchRequest);

pub fn outline(request: &SearchRequest, context: &Context) -> Result<Summary<DefinitionsSummary>> {
    let plan = Plan::new(&request.selection, context)?;
    let (mut own, mut page) = (DefinitionsSummary::default(), RecordPage::new(request));
    let coverage =
        plan.run(&Outlines(request), Wanted::default(), |path, (records, doubt), _| {
            let path = plan.site.show(path);
            own.unparsed.add(doubt, &path);
            own.total += records.len() as u64;
            records.into_iter().try_for_each(|mut record| {
                record.file = path.to_string();
                page.add(record)
            })
        })?;
    Ok(Summary { coverage, own: DefinitionsSummary { definitions: page.records, ..own } })
}

impl Query for Outlines<'_> {
    type Found = (Vec<Record>, Option<Doubt>);
    type Scratch = ();

    fn scratch(&self, _: &Deadline) {}

    fn examine(&self, file: &mut File, _: &mut ()) -> Result<Option<Self::Found>, Miss> {
        let (path, name, deadline) = (file.path, name_of(file.path), file.deadline);
        let is_parsed = file.size() <= MAX_FILE_BYTES as u64;
        let mut found = Some((Vec::new(), None));
        file.read(if is_parsed { Reach::WholeFile } else { Reach::NONE }, |window| {
            found = match (has_outline(name, window.text), is_parsed) {
                (false, _) => Some((Vec::new(), Some(Doubt::OtherLanguage))),
                (true, false) => Some((Vec::new(), Some(Doubt::Syntax))),
                (true, true) => {
                    repo_search_symbols::outline(name, window.text, &|| deadline.is_due()).map(
                        |outline| {
                            let origin = Origin::of(path, window.text);
                            let records =
                                outline.definitions.iter().map(|it| Record::of(it, origin));
                            (records.collect(), outline.unread.then_some(Doubt::Syntax))
                        },
                    )
                }
            };
            false
        })?;
        file.is_cut_short = found.is_none();
        Ok(found)
    }

    fn weight(&self, (records, _): &Self::Found) -> f32 {
        records.len() as f32 / MAX_WAITING.min(self.0.offset + self.0.max + 1) as f32
    }
}
