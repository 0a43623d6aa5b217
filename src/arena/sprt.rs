//! Wald's sequential test of whether one bot is better than another, in its normal approximation.

use std::str::FromStr;

use serde::Serialize;

use super::sample::Sample;

/// Of either wrong verdict.
const ERROR_RATE: f64 = 0.05;
const MOST_ELO: f64 = 400.0;

/// The two rating differences that it tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Sprt {
    pub(super) low: f64,
    pub(super) high: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    /// The difference is more than `low`.
    Better,
    /// It is less than `high`.
    NotBetter,
    Undecided,
}

impl Sprt {
    /// The test ends when the evidence is this far from 0.
    pub(super) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The logarithm of how much likelier `high` makes the sample than `low` does.
    pub(super) fn evidence(self, sample: Sample) -> f64 {
        let Some(mean) = sample.mean() else { return 0.0 };
        let (low, high, trials) =
            (expected_score(self.low), expected_score(self.high), sample.trials() as f64);
        trials * (high - low) * (mean - (low + high) / 2.0) / (sample.scatter() / trials)
    }

    pub(super) fn verdict(self, sample: Sample) -> Verdict {
        match self.evidence(sample) {
            evidence if evidence >= Self::bound() => Verdict::Better,
            evidence if evidence <= -Self::bound() => Verdict::NotBetter,
            _ => Verdict::Undecided,
        }
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MOST_ELO);
        let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        bounds.filter(|(low, high)| low < high).map(|(low, high)| Self { low, high }).ok_or_else(|| {
            format!("expected two rating differences from -{MOST_ELO} to {MOST_ELO}, the lower first, such as 0,20")
        })
    }
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The rating difference at which this score is expected. None is large enough for all or nothing.
pub(super) fn elo(score: f64) -> Option<f64> {
    const ROUNDING: f64 = 1e-12;
    (score.min(1.0 - score) > ROUNDING).then(|| 400.0 * (score / (1.0 - score)).log10())
}
