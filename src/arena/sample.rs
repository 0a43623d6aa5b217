//! A bot's share of what there was to win, over independent trials.

/// Whole numbers, so that the order in which threads add up makes no difference.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sample {
    trials: u64,
    /// What one trial has to give.
    whole: u64,
    sum: u64,
    squares: u64,
}

/// The normal distribution has 95% within this many standard deviations.
const Z: f64 = 1.959_964;

impl Sample {
    /// Each game is a trial.
    pub(super) fn of_wins(wins: u64, games: u64) -> Self {
        Self { trials: games, whole: 1, sum: wins, squares: wins }
    }

    /// One trial, such as a round.
    pub(super) fn of(part: u64, whole: u64) -> Self {
        Self { trials: 1, whole, sum: part, squares: part * part }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            trials: self.trials + other.trials,
            whole: self.whole.max(other.whole),
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    pub(super) fn trials(self) -> u64 {
        self.trials
    }

    /// `None` before the first trial.
    pub(super) fn mean(self) -> Option<f64> {
        (self.trials > 0).then(|| self.shares() / self.trials as f64)
    }

    /// The shares' squared deviations from their mean, and Wilson's addition to them. Without that, a few equal
    /// trials would look like certainty.
    pub(super) fn scatter(self) -> f64 {
        let [trials, whole, sum, squares] = [self.trials, self.whole, self.sum, self.squares].map(u128::from);
        (trials * squares - sum * sum) as f64 / (trials * whole * whole).max(1) as f64 + Z * Z / 4.0
    }

    /// The 95% interval of the mean. For wins and losses it is Wilson's, which holds near 0 and 1.
    pub(super) fn interval(self) -> [f64; 2] {
        let (centre, spread) = (self.shares() + Z * Z / 2.0, Z * self.scatter().sqrt());
        [centre - spread, centre + spread].map(|bound| (bound / (self.trials as f64 + Z * Z)).clamp(0.0, 1.0))
    }

    fn shares(self) -> f64 {
        self.sum as f64 / self.whole.max(1) as f64
    }
}
