//! Ratings, by Weng and Lin's Bradley-Terry method with full pairing (JMLR 12, 2011).

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

/// Each player's rating and deviation after a game, from those before it, if any, and its rank.
pub(crate) fn rate(players: &[(Option<(f64, f64)>, usize)]) -> Vec<(f64, f64)> {
    let alone = |&(before, _): &(Option<_>, _)| [before.map_or_else(WengLinRating::new, WengLinRating::from)];
    let teams: Vec<_> = players.iter().map(alone).collect();
    let ranks = players.iter().map(|&(_, rank)| MultiTeamOutcome::new(rank));
    let ranked: Vec<_> = teams.iter().map(|team| team.as_slice()).zip(ranks).collect();
    let after = weng_lin_multi_team(&ranked, &WengLinConfig::new());
    after.into_iter().flatten().map(|new| (new.rating, new.uncertainty)).collect()
}

#[cfg(test)]
mod tests {
    use super::rate;

    /// By the paper's algorithm 1: c² = 2σ² + 2β², the rating moves by σ²/2c, and σ² shrinks by σ³/4c³.
    #[test]
    fn two_newcomers_get_what_the_formulas_give() {
        let (sigma, beta) = (25.0_f64 / 3.0, 25.0_f64 / 6.0);
        let c = (2.0 * sigma.powi(2) + 2.0 * beta.powi(2)).sqrt();
        let (step, deviation) = (sigma.powi(2) / c / 2.0, sigma * (1.0 - (sigma / c).powi(3) / 4.0).sqrt());
        let after = rate(&[(None, 2), (None, 1)]);
        for ((rating, spread), expected) in after.into_iter().zip([25.0 - step, 25.0 + step]) {
            assert!(
                (rating - expected).abs() < 1e-9 && (spread - deviation).abs() < 1e-9,
                "{rating} {spread}"
            );
        }
    }

    #[test]
    fn ratings_follow_the_ranks_and_a_shared_rank_gives_the_same() {
        let after = rate(&[1, 4, 2, 2].map(|rank| (None, rank)));
        assert!(after[0].0 > after[2].0 && after[2] == after[3] && after[3].0 > after[1].0, "{after:?}");
    }
}
