//! Who plays, and in which seat.

use strum::VariantArray;

use crate::formats::text::{printable, quote};
use crate::games::{About, Bot, Seat, Seats};
use crate::table::{MAX_NAME_CHARS, THINK_MS};

/// One bot of `--bots`.
pub(super) struct Entrant {
    /// As the report shows it.
    pub(super) name: String,
    pub(super) player: Player,
    pub(super) think_ms: u32,
}

pub(super) enum Player {
    BuiltIn(Bot),
    /// The command that starts a contest bot.
    Program(String),
}

impl Entrant {
    pub(super) fn bot(&self) -> Option<Bot> {
        if let Player::BuiltIn(bot) = self.player { Some(bot) } else { None }
    }

    fn read(given: &str, usual_ms: u32) -> Result<Self, String> {
        let (name, time) = given.split_once(':').map_or((given, None), |(name, time)| (name, Some(time)));
        let bot = Bot::VARIANTS.iter().copied().find(|bot| bot.to_string().eq_ignore_ascii_case(name.trim()));
        match (bot, time) {
            (None, Some(command))
                if name.trim().eq_ignore_ascii_case("exec") && !command.trim().is_empty() =>
            {
                Ok(Self {
                    name: printable(given.trim()).chars().take(MAX_NAME_CHARS).collect(),
                    player: Player::Program(command.trim().into()),
                    think_ms: usual_ms,
                })
            }
            (Some(bot), None) => {
                Ok(Self { name: bot.to_string(), player: Player::BuiltIn(bot), think_ms: usual_ms })
            }
            (Some(bot @ Bot::Strong), Some(time)) => {
                let think_ms =
                    time.trim().parse().ok().filter(|ms| THINK_MS.contains(ms)).ok_or_else(|| {
                        let (least, most) = THINK_MS.into_inner();
                        format!(
                            "--bots: the time in {} must be from {least} to {most} milliseconds",
                            quote(given)
                        )
                    })?;
                Ok(Self { name: format!("{bot}:{think_ms}"), player: Player::BuiltIn(bot), think_ms })
            }
            _ => Err(format!(
                "--bots: unknown bot {}; expected random, strong, strong:MS or exec:COMMAND",
                quote(given)
            )),
        }
    }
}

/// As many entrants as a table of the kind can seat, in the order given.
pub(super) struct Lineup(Vec<Entrant>);

impl Lineup {
    pub(super) fn read(about: &About, given: &[String], usual_ms: u32) -> Result<Self, String> {
        if !about.has_turns() {
            return Err(format!("--kind: {} has no turns and no winner, so bots cannot play it", about.kind));
        }
        let entrants = given.iter().map(|bot| Entrant::read(bot, usual_ms)).collect::<Result<Vec<_>, _>>()?;
        about.check_seats(entrants.len()).map_err(|_| {
            format!("--bots: {} takes {} bots, not {}", about.kind, about.seat_range(), entrants.len())
        })?;
        Ok(Self(entrants))
    }

    pub(super) fn entrants(&self) -> &[Entrant] {
        &self.0
    }

    /// The one thinking time of its strong bots. A refereed game has no other.
    pub(super) fn common_think_ms(&self) -> Result<Option<u32>, String> {
        let mut times = self
            .0
            .iter()
            .filter(|entrant| entrant.bot() == Some(Bot::Strong))
            .map(|entrant| entrant.think_ms);
        let first = times.next();
        if times.all(|time| Some(time) == first) {
            Ok(first)
        } else {
            Err("--replays needs one thinking time for all strong bots".into())
        }
    }

    pub(super) fn seats(&self) -> Seats {
        Seats::table(self.0.len())
    }

    /// The place in the lineup of whoever has `seat` in game `number`.
    pub(super) fn place(&self, number: u32, seat: Seat) -> usize {
        (number as usize % self.0.len() + seat.index()) % self.0.len()
    }

    pub(super) fn entrant(&self, number: u32, seat: Seat) -> &Entrant {
        &self.0[self.place(number, seat)]
    }
}
