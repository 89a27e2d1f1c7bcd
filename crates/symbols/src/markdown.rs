//! The headings of Markdown. Each spans its section, which runs up to the next heading of its level or above.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::found::Found;

pub fn headings(text: &[u8]) -> Vec<Found> {
    // A copy, since the bytes may change. Each invalid byte becomes one valid one, which keeps the offsets.
    let bytes = text.to_vec();
    let source: String = bytes
        .utf8_chunks()
        .flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]])
        .collect();
    let mut found: Vec<Found> = Vec::new();
    let mut open = Vec::new();
    for (event, range) in
        Parser::new_ext(&source, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter()
    {
        let Event::Start(Tag::Heading { level, .. }) = event else { continue };
        while let Some((_, closed)) = open.pop_if(|last: &mut (_, usize)| last.0 >= level) {
            found[closed].range.end = source[..range.start].trim_end().len();
        }
        let line = source[range.clone()].lines().next().unwrap_or_default();
        let title = line.trim_start_matches(['#', ' ', '\t']);
        let start = range.start + line.len() - title.len();
        let name = start
            ..start
                + title
                    .trim_end()
                    .trim_end_matches('#')
                    .strip_suffix(' ')
                    .unwrap_or(title)
                    .trim_end()
                    .len();
        open.push((level, found.len()));
        found.push(
            Found::new("heading", name, &bytes).spanning(range.start..source.trim_end().len()),
        );
    }
    found
}
