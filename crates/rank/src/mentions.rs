//! The files that a query names: as paths, in stack frames, or as dotted modules.
//!
//! A report comes from another machine, so only the end of a path counts. It knows no language's trace
//! format beyond "a path, then a line number".

use foldhash::HashMap;

struct Mention {
    /// The folders or packages before the file's name, innermost first.
    folders: Vec<String>,
    /// What follows the name: an extension, or a member of the module.
    after: String,
    line: Option<u32>,
    /// The number of frames between it and the failure.
    depth: Option<usize>,
}

/// How a query names one file.
#[derive(Clone, Copy, Default)]
pub struct Named {
    /// From 0 to 1: half by how much of the path agrees, and half by how near its frame is to the failure.
    pub strength: f32,
    pub line: Option<u32>,
}

/// By the file's name, without its extension.
pub struct Mentions(HashMap<Vec<u8>, Vec<Mention>>);

impl Mentions {
    pub fn new(text: &str) -> Mentions {
        let is_in_path = |letter: char| letter.is_alphanumeric() || "_-+./\\".contains(letter);
        let mut lines: Vec<_> = text.lines().collect();
        // Python prints the failing frame last, and most others print it first.
        if text.contains("most recent call last") {
            lines.reverse();
        }
        let (mut mentions, mut frames) = (HashMap::<_, Vec<_>>::default(), 0);
        for line in lines {
            for token in line.split(|letter| !is_in_path(letter)) {
                let parts: Vec<_> =
                    token.split(['/', '\\', '.']).filter(|it| !it.is_empty()).collect();
                if parts.len() < 2 {
                    continue;
                }
                let rest = &line[token.as_ptr() as usize - line.as_ptr() as usize + token.len()..];
                let line = line_number(rest);
                let is_frame =
                    line.is_some() || rest.starts_with(" in ") && token.contains(['/', '\\']);
                for (at, name) in parts.iter().enumerate() {
                    mentions.entry(name.as_bytes().to_vec()).or_default().push(Mention {
                        folders: parts[..at].iter().rev().take(3).map(|&it| it.into()).collect(),
                        after: parts.get(at + 1).copied().unwrap_or_default().into(),
                        line,
                        depth: is_frame.then_some(frames),
                    });
                }
                frames += usize::from(is_frame);
            }
        }
        Mentions(mentions)
    }

    pub fn of(&self, path: &[u8]) -> Named {
        if self.0.is_empty() {
            return Named::default();
        }
        let mut parts = path.rsplit(|byte| b"/.".contains(byte));
        let (Some(extension), Some(name)) = (parts.next(), parts.next()) else {
            return Named::default();
        };
        let each = self.0.get(name).into_iter().flatten().map(|mention| {
            let folders = parts.clone().zip(&mention.folders);
            let shared = folders.take_while(|(own, named)| *own == named.as_bytes()).count();
            let has_extension = mention.after.as_bytes() == extension;
            let agreement = (shared + usize::from(has_extension)).min(2) as f32 / 2.;
            let nearness = mention.depth.map_or(0., |depth| 1. / (1 + depth) as f32);
            Named {
                strength: agreement * (1. + nearness) / 2.,
                line: mention.line.filter(|_| has_extension),
            }
        });
        each.max_by(|one, other| one.strength.total_cmp(&other.strength)).unwrap_or_default()
    }
}

/// The number in `:12`, `(12,5):`, `:line 12` or `", line 12`.
fn line_number(after_path: &str) -> Option<u32> {
    let rest =
        ["\", line ", ":line ", ":", "("].iter().find_map(|it| after_path.strip_prefix(it))?;
    if after_path.starts_with('(') && !rest.contains("):") {
        return None;
    }
    rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
