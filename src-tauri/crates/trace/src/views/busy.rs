/// Stretches of time in which work was done. Work that was done at once counts once.
#[derive(Debug, Default)]
pub struct Busy {
    /// From and to, in milliseconds. They are in order, and none overlap.
    stretches: Vec<(f64, f64)>,
    pub total_ms: f64,
}

impl Busy {
    pub fn add(&mut self, mut from: f64, mut to: f64) {
        // There are later ones only if a step was paused after its work.
        let later = self.stretches.split_off(self.stretches.partition_point(|each| each.0 <= to));
        while let Some((earlier_from, earlier_to)) = self.stretches.pop_if(|last| last.1 > from) {
            self.total_ms -= earlier_to - earlier_from;
            (from, to) = (from.min(earlier_from), to.max(earlier_to));
        }
        self.stretches.push((from, to));
        self.stretches.extend(later);
        self.total_ms += to - from;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_work_counts_once() {
        let mut busy = Busy::default();
        let stretches = [(0.0, 2.0), (5.0, 6.0), (7.0, 8.0), (4.0, 9.0), (1.0, 3.0), (3.5, 5.0)];
        let totals = stretches.map(|(from, to)| {
            busy.add(from, to);
            busy.total_ms
        });
        assert_eq!(totals, [2.0, 3.0, 4.0, 7.0, 8.0, 8.5]);
    }
}
