//! A tournament's standings for a spreadsheet.

use super::report::Tournament;
use crate::table::Problem;

const HEADINGS: [&str; 9] =
    ["player", "name", "games", "wins", "ties", "points", "mean_score", "forfeits", "rating"];

impl Tournament {
    /// It starts with a byte order mark, without which Excel does not take it for UTF-8.
    pub(crate) fn csv(&self) -> Result<Vec<u8>, Problem> {
        let mut out = csv::Writer::from_writer(Vec::from("\u{feff}"));
        out.write_record(HEADINGS).map_err(Problem::internal)?;
        for row in &self.standings {
            let names =
                [row.player.as_str(), row.name.as_deref().unwrap_or(row.player.as_str())].map(as_text);
            let (mean, rating) =
                (format!("{:.2}", row.mean_score), row.rating.map(|rating| format!("{rating:.2}")));
            out.serialize((names, row.games, row.wins, row.ties, row.points, mean, row.forfeits, rating))
                .map_err(Problem::internal)?;
        }
        out.into_inner().map_err(Problem::internal)
    }
}

/// A spreadsheet runs a cell that starts like a formula, and one that splits at semicolons starts cells there too.
fn as_text(name: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part
            .trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"')
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    name.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
