//! The `<data>` of a result.

use serde_json::Value;

use super::super::result::{Score, recognise};
use super::super::state::Team;
use super::words::word;
use crate::formats::json;
use crate::formats::text::Malformed;
use crate::formats::xml::Element;
use crate::games::Verdict;

/// The three parts of a score, and how a tournament sums each up.
const FRAGMENTS: [(&str, &str); 3] =
    [("Siegpunkte", "SUM"), ("Feldnummer", "AVERAGE"), ("Karotten", "AVERAGE")];

pub(super) fn read(data: &Element) -> Result<Verdict<Score>, Malformed> {
    data.allow_only(&["class"], &["definition", "scores", "winner"])?;
    let scores = data.child("scores")?.allow_only(&[], &["entry"])?.all("entry").map(read_score);
    let nobody = Element::new("winner");
    let winner =
        data.optional_child("winner")?.unwrap_or(&nobody).allow_only(&["team", "regular", "reason"], &[])?;
    let team: Option<Team> = winner.attribute("team").map(|team| word(winner, team)).transpose()?;
    let detail = winner.attribute("reason").unwrap_or_default();
    Ok(Verdict {
        winner: team.map(|team| team.to_string()),
        regular: winner.flag("regular")?.unwrap_or(true),
        reason: recognise(detail).map(|(reason, _)| reason.into()),
        detail: detail.into(),
        scores: scores.collect::<Result<_, _>>()?,
    })
}

fn read_score(entry: &Element) -> Result<Score, Malformed> {
    let player =
        entry.allow_only(&[], &["player", "score"])?.child("player")?.allow_only(&["name", "team"], &[])?;
    let score = entry.child("score")?;
    let parts: Option<Vec<i32>> = score.all("part").map(|part| part.text.parse().ok()).collect();
    let Some(&[win_points, position, carrots]) = parts.as_deref() else {
        return Err(score.fault("needs three <part>, each a whole number"));
    };
    let (seat, name) = (word(player, player.required("team")?)?, player.attribute("name").map(Into::into));
    Ok(Score { seat, name, win_points, position, carrots })
}

pub(super) fn winner(verdict: &Verdict<Score>) -> Result<Option<Team>, Malformed> {
    json::read_field("result: winner", &Value::from(verdict.winner.clone()))
}

pub(super) fn write(verdict: &Verdict<Score>) -> Result<Element, Malformed> {
    let fragments = FRAGMENTS.map(|(name, aggregation)| {
        Element::new("fragment").with("name", name).with_children([
            Element::new("aggregation").with_text(aggregation),
            Element::new("relevantForRanking").with_text("true"),
        ])
    });
    Ok(Element::new("data").with("class", "result").with_children([
        Element::new("definition").with_children(fragments),
        Element::new("scores").with_children(verdict.scores.iter().map(write_score)),
        Element::new("winner")
            .with_optional("team", winner(verdict)?.map(Team::capitals))
            .with("regular", verdict.regular.to_string())
            .with("reason", verdict.detail.clone()),
    ]))
}

fn write_score(score: &Score) -> Element {
    // Some bots fail on a player without a name.
    let name = score.name.clone().unwrap_or_else(|| score.seat.capitals().into());
    let parts = [score.win_points, score.position, score.carrots]
        .map(|part| Element::new("part").with_text(part.to_string()));
    Element::new("entry").with_children([
        Element::new("player").with("name", name).with("team", score.seat.capitals()),
        Element::new("score").with_children(parts),
    ])
}
