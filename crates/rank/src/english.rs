//! What ranking knows of English: the words that say nothing, and the forms of one word.

use rust_stemmers::{Algorithm, Stemmer};

const STOP_WORDS: &str = "a about after all also am an and any are as at be because been before being \
    between both but by can could did do does doesn doing don during each for from had has have here how \
    i if in into is isn it its just like me might more most my no not of on only or other our should so \
    some such than that the their them then there these they this those to too under us very via vs was \
    we were what when where whether which while who why will with within without would you your";

const ENDINGS: &str = "s e es ed d ing ings er ers or ors ion ions ation ations ate ates ated ating ator \
    ators y ies ied ier ication ly al ment ments able ity ive ize izes ized izer izing ization ence ent \
    ance ure ures";

pub fn is_stop_word(word: &[u8]) -> bool {
    STOP_WORDS.split(' ').any(|stop| stop.as_bytes() == word)
}

/// The start that the forms of a word share: `quer` for `query` and `queries`.
pub fn root_of(word: &str) -> &str {
    let stem = Stemmer::create(Algorithm::English).stem(word);
    let shared = shared_length(stem.as_bytes(), word.as_bytes());
    let root = &word[..shared];
    let root = if shared > 4 { root.strip_suffix(['i', 'y']).unwrap_or(root) } else { root };
    if root.len() < 3 { word } else { root }
}

/// The forms that a word with this root may take. Most are not words, which does no harm.
pub fn forms_of(root: &str) -> Vec<String> {
    let mut forms = vec![root.to_owned(), format!("{root}s")];
    if root.len() >= 3 {
        let last = &root[root.len() - 1..];
        forms.extend(ENDINGS.split(' ').map(|ending| format!("{root}{ending}")));
        forms.extend(["ed", "er", "ers", "ing"].map(|ending| format!("{root}{last}{ending}")));
    }
    if let Some(bare) = root.strip_suffix('e').filter(|bare| bare.len() >= 3) {
        forms.extend(["ing", "ion", "or"].map(|ending| format!("{bare}{ending}")));
    }
    forms
}

fn shared_length(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
