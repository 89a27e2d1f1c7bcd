//! Telling from metadata alone that a file or folder is as it was.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::platform::Stat;

/// Longer than a tick of any clock that stamps files with fractions of a second.
const FINE_TICK: Duration = Duration::from_millis(25);
/// Likewise where stamps are whole seconds. FAT counts in twos.
const COARSE_TICK: Duration = Duration::from_millis(2100);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(stat: &Stat) -> Stamp {
        Stamp(fingerprint(stat))
    }

    /// None while a further write could still get the same timestamp. Ask before reading the content.
    pub fn settled(stat: &Stat) -> Option<Stamp> {
        let tick = if stat.changed % 1_000_000_000 == 0 { COARSE_TICK } else { FINE_TICK };
        is_older(stat, tick).then(|| Stamp::of(stat))
    }
}

/// Whether its last change was longer ago than `age`.
pub fn is_older(stat: &Stat, age: Duration) -> bool {
    let then = SystemTime::now().duration_since(UNIX_EPOCH + age);
    then.is_ok_and(|then| stat.changed < then.as_nanos() as i128)
}

/// Stands for a value within this process. The seed is random, so no input can aim for a collision.
pub fn fingerprint(value: impl Hash) -> u64 {
    static SEED: LazyLock<foldhash::quality::RandomState> = LazyLock::new(Default::default);
    SEED.hash_one(value)
}
