//! The standings for a terminal.

use console::{Alignment, measure_text_width, pad_str};

use crate::clubs::{Tournament, TournamentStanding};

pub(crate) fn table(Tournament { summary, standings, .. }: &Tournament) -> String {
    let name = |row: &TournamentStanding| row.name.clone().unwrap_or_else(|| row.player.as_str().into());
    let width =
        standings.iter().map(|row| measure_text_width(&name(row))).max().unwrap_or(0).max("bot".len());
    let mut text =
        format!("     {:width$}  points  games  wins  ties  forfeits  mean score  rating\n", "bot");
    for row @ TournamentStanding { points, games, wins, ties, forfeits, mean_score, .. } in standings {
        let place = 1 + standings
            .iter()
            .filter(|other| (other.points, other.mean_score) > (*points, *mean_score))
            .count();
        let (name, rating) = (name(row), row.rating.map_or("-".into(), |rating| format!("{rating:.1}")));
        let name = pad_str(&name, width, Alignment::Left, None);
        text += &format!(
            "{place:>3}  {name}  {points:>6}  {games:>5}  {wins:>4}  {ties:>4}  {forfeits:>8}  {mean_score:>10.1}  {rating:>6}\n"
        );
    }
    text + &format!("\n{} of {} games of {}", summary.played, summary.total, summary.kind)
}
