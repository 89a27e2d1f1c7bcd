//! The reasons for which an answer can be incomplete.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AnyBound"))]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    MaxResults,
    MaxCount,
    MaxFileBytes,
    MaxTotalBytes,
    WalkBudget,
    MaxOutputBytes,
    Timeout,
    Unreadable,
    Changed,
    MaxContentBytes,
    MaxEntries,
    MaxTotalEntries,
}
