//! What one run of a part measured, and the targets for it.

use crate::figure::Figure;
use crate::meter::Samples;

/// The ratio up to which two costs count as the same.
pub const SAME_COST: f64 = 1.3;

#[derive(Clone, Copy)]
pub enum Target {
    /// The figure is there to explain another.
    None,
    RatioAtLeast(f64),
    RatioAtMost(f64),
    /// The ratio is at most one in so many.
    OneIn(u8),
    Below(Figure),
}

pub struct Row {
    pub what: String,
    pub figure: Figure,
    pub other: Option<Figure>,
    pub target: Target,
}

impl Row {
    pub fn new(what: impl Into<String>, figure: Figure) -> Self {
        Self { what: what.into(), figure, other: None, target: Target::None }
    }

    /// The median time of something in a large case, against that in a small one.
    pub fn growth(what: &str, [large, small]: &[Samples; 2], at_most: f64) -> Self {
        Self::new(what, Figure::Seconds(large.median()))
            .against(Figure::Seconds(small.median()))
            .target(Target::RatioAtMost(at_most))
    }

    /// The p50 and the p99 of some times, against those of others.
    pub fn percentiles(what: &str, times: &Samples, others: &Samples) -> [Self; 2] {
        [50, 99].map(|percent| {
            Self::new(format!("{what}, p{percent}"), Figure::Seconds(times.percentile(percent)))
                .against(Figure::Seconds(others.percentile(percent)))
        })
    }

    pub fn against(self, other: impl Into<Option<Figure>>) -> Self {
        Self { other: other.into(), ..self }
    }

    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }
}

pub struct Table {
    pub title: &'static str,
    /// The headings of the figure and of what it is compared with.
    pub columns: [String; 2],
    pub rows: Vec<Row>,
}
