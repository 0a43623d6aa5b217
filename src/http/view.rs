//! A game as the API shows it to one caller.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::archive::EntryView;
use crate::formats::json::{Raw, Written};
use crate::games::{Bot, Verdict, Viewer, of_kind};
use crate::table::{Ability, Game, Holder, Moment, Name, Score, Sight, Status};

/// A game, as the caller may see it.
#[derive(Serialize, ToSchema)]
pub(crate) struct GameView<'a> {
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    #[schema(value_type = of_kind::Kind)]
    kind: &'static str,
    #[schema(required = true, value_type = Option<Name>)]
    name: Option<&'a Name>,
    private: bool,
    fair: bool,
    #[schema(value_type = of_kind::Options)]
    options: &'a RawValue,
    /// Whether the creator chose the seed, and so may know the dice.
    seeded: bool,
    /// Only the owner sees it.
    #[schema(required = true)]
    seed: Option<&'a str>,
    you: You,
    status: Status,
    /// The number of history entries.
    version: u32,
    seats: Vec<SeatView<'a>>,
    /// Empty unless the game is running.
    #[schema(value_type = Vec<of_kind::Seat>)]
    to_move: Vec<&'static str>,
    /// When the seats in `to_move` run out of time.
    #[schema(required = true)]
    deadline: Option<Moment>,
    /// The newest history entry.
    #[schema(required = true)]
    last: Option<EntryView>,
    #[schema(required = true, value_type = Option<of_kind::GameResult>)]
    result: Option<Verdict<Score>>,
    created_at: Moment,
    updated_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = of_kind::State)]
    state: Option<Raw>,
}

/// What the caller is to the game.
#[derive(Serialize, ToSchema)]
struct You {
    #[schema(inline)]
    role: RoleName,
    #[schema(required = true, value_type = Option<of_kind::Seat>)]
    seat: Option<&'static str>,
    /// What it could do at this version. `leave` is `resign` in a game that is waiting.
    may: Vec<Ability>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum RoleName {
    Spectator,
    Seat,
    Owner,
}

/// A seat, and who is in it.
#[derive(Serialize, ToSchema)]
#[schema(as = Occupant)]
struct SeatView<'a> {
    #[schema(value_type = of_kind::Seat)]
    seat: &'static str,
    #[schema(required = true, value_type = Option<Name>)]
    name: Option<&'a Name>,
    #[schema(required = true)]
    bot: Option<Bot>,
    /// Anybody who may join can take it.
    open: bool,
    /// The contest's admin has prepared it, and the holder of its token has not arrived yet.
    reserved: bool,
}

impl<'a> GameView<'a> {
    pub(super) fn of(game: &'a Game, sight: Sight) -> Written<Self> {
        Ok(Self { state: Some(game.play().view(sight.viewer(game))?), ..Self::summary(game, sight)? })
    }

    /// Writes the same as [`of`](Self::of) gives, with the state put straight into `out`.
    pub(super) fn write(game: &'a Game, sight: Sight, out: &mut Vec<u8>) -> Written<()> {
        serde_json::to_writer(&mut *out, &Self::summary(game, sight)?)?;
        out.pop();
        out.extend(br#","state":"#);
        game.play().write_view(sight.viewer(game), out).map(|()| out.push(b'}'))
    }

    /// Without the state.
    pub(super) fn summary(game: &'a Game, sight: Sight) -> Written<Self> {
        let (setup, about, viewer) = (&game.setup, game.about(), sight.viewer(game));
        let seats = game.seats().map(|(seat, occupant)| SeatView {
            seat: about.seat_name(seat),
            name: occupant.name.as_ref(),
            bot: occupant.bot,
            open: occupant.open,
            reserved: occupant.reserved,
        });
        let (role, seat) = match sight.role {
            Some(Holder::Owner) => (RoleName::Owner, None),
            Some(Holder::Seat(seat)) => (RoleName::Seat, Some(about.seat_name(seat))),
            _ => (RoleName::Spectator, None),
        };
        Ok(GameView {
            id: setup.id,
            kind: about.kind,
            name: setup.name.as_ref(),
            private: setup.private,
            fair: setup.fair,
            options: &setup.options,
            seeded: setup.seeded,
            seed: (sight.role == Some(Holder::Owner) && viewer == Viewer::All).then_some(&setup.seed),
            you: You { role, seat, may: sight.abilities().collect() },
            status: game.status(),
            version: game.version(),
            seats: seats.collect(),
            to_move: game.to_move().map(|seat| about.seat_name(seat)).collect(),
            deadline: game.deadline(),
            state: None,
            last: game.last.as_ref().map(|entry| EntryView::of(entry, about, viewer)).transpose()?,
            result: game.result(),
            created_at: setup.created_at,
            updated_at: game.updated_at(),
        })
    }
}
