//! Keeps the best rows of an answer whose order is not that of paths.

/// Rows of equal rank stay in the order in which they were added.
pub struct Best<Rank, Row> {
    rows: Vec<(Rank, Row)>,
    wanted: usize,
}

impl<Rank: Ord + Copy, Row> Best<Rank, Row> {
    pub fn new(wanted: u64) -> Self {
        Best { rows: Vec::new(), wanted: wanted as usize }
    }

    pub fn add(&mut self, rank: Rank, row: Row) {
        self.rows.push((rank, row));
        if self.rows.len() > 2 * self.wanted {
            self.trim();
        }
    }

    pub fn into_rows(mut self) -> impl Iterator<Item = (Rank, Row)> {
        self.trim();
        self.rows.into_iter()
    }

    fn trim(&mut self) {
        self.rows.sort_by_key(|row| row.0);
        self.rows.truncate(self.wanted);
    }
}
