//! How git reads a rule under `core.ignoreCase`.

use bstr::ByteSlice;

/// A rule that matches lower-cased paths exactly where git's would match the originals.
///
/// Git lowers plain letters only. Escaped letters and the members of a class stay as written, and so never
/// match in upper case, while a range matches a letter if it holds either of its cases.
pub fn fold_as_git_does(rule: &[u8]) -> Vec<u8> {
    let (mut folded, mut rest) = (Vec::new(), rule);
    while let Some((_, written)) = take_member(&mut rest) {
        match written {
            b"[" => fold_class(&mut rest, &mut folded),
            [plain] => folded.push(plain.to_ascii_lowercase()),
            escaped => folded.extend(escaped),
        }
    }
    folded
}

/// `rest` starts behind the opening bracket.
fn fold_class(rest: &mut &[u8], folded: &mut Vec<u8>) {
    folded.push(b'[');
    if rest.starts_with(b"!") || rest.starts_with(b"^") {
        folded.extend(rest.split_off_first());
    }
    let first_member = folded.len();
    loop {
        let named = rest.find_byte(b']').map(|end| &rest[..=end]);
        if let Some(named) =
            named.filter(|it| it.len() > 3 && it.starts_with(b"[:") && it.ends_with(b":]"))
        {
            folded.extend(if named == b"[:upper:]" { b"[:lower:]" } else { named });
            *rest = &rest[named.len()..];
            continue;
        }
        let is_first = folded.len() == first_member;
        let Some((low, written)) = take_member(rest) else { return };
        folded.extend(written);
        if written == b"]" && !is_first {
            return;
        }
        if rest.starts_with(b"-") && !rest.starts_with(b"-]") {
            folded.extend(rest.split_off_first());
            let Some((high, written)) = take_member(rest) else { return };
            folded.extend(written);
            let (low, high) = (low.max(b'A'), high.min(b'Z'));
            if low <= high {
                folded.extend([low, b'-', high].to_ascii_lowercase());
            }
        }
    }
}

/// The next byte that the rule means, and how it is written.
fn take_member<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let written = rest.split_off(..if matches!(rest, [b'\\', _, ..]) { 2 } else { 1 })?;
    Some((*written.last()?, written))
}
