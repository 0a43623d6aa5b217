//! The first bot against the second, as the report shows it.

use serde::Serialize;

use super::sample::Sample;
use super::sprt::{Sprt, Verdict, elo};

#[derive(Debug, Serialize)]
pub(super) struct Comparison {
    rounds: u64,
    /// The share of games in which the first has finished ahead. A draw between them counts half.
    share_ahead: Option<f64>,
    /// `None` where it is infinite, and so in the interval.
    elo: Option<f64>,
    elo_interval: [Option<f64>; 2],
    sprt: Option<Test>,
}

#[derive(Debug, Serialize)]
struct Test {
    verdict: Verdict,
    #[serde(flatten)]
    bounds: Sprt,
    llr: f64,
    llr_bound: f64,
}

impl Comparison {
    pub(super) fn new(lead: Sample, sprt: Option<Sprt>) -> Self {
        Self {
            rounds: lead.trials(),
            share_ahead: lead.mean(),
            elo: lead.mean().and_then(elo),
            elo_interval: lead.interval().map(elo),
            sprt: sprt.map(|bounds| Test {
                verdict: bounds.verdict(lead),
                bounds,
                llr: bounds.evidence(lead),
                llr_bound: Sprt::bound(),
            }),
        }
    }

    /// A paragraph, unless no round is complete.
    pub(super) fn describe(&self, first: &str, second: &str) -> Option<String> {
        let percent = 100.0 * self.share_ahead?;
        let rating = match (self.elo, self.elo_interval) {
            (Some(elo), [Some(low), Some(high)]) => {
                format!("{elo:+.0} Elo (95% interval {low:+.0} to {high:+.0})")
            }
            (_, [Some(low), _]) => format!("at least {low:+.0} Elo (95% interval)"),
            (_, [_, Some(high)]) => format!("at most {high:+.0} Elo (95% interval)"),
            _ => "too few for a rating".into(),
        };
        let lead = format!("{first} finished ahead of {second} in {percent:.1}% of the games: {rating}");
        let Some(Test { verdict, bounds: Sprt { low, high }, llr, llr_bound }) = self.sprt else {
            return Some(lead);
        };
        let claim = match verdict {
            Verdict::Better if low == 0.0 => format!("{first} is better than {second}"),
            Verdict::Better => format!("{first} is more than {low:+} Elo from {second}"),
            Verdict::NotBetter if high > 0.0 => format!("{first} is not {high} Elo better than {second}"),
            Verdict::NotBetter => format!("{first} is less than {high:+} Elo from {second}"),
            Verdict::Undecided => "The test needs more games".into(),
        };
        Some(format!(
            "{lead}\n{claim} (SPRT of {low} against {high} Elo: LLR {llr:.2}, decisive at ±{llr_bound:.2})"
        ))
    }
}
