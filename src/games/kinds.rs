//! The list of kinds.

use super::host::KindOf;
use super::{AnyNotation, Kind};
use crate::formats::text::{Malformed, one_of, quote};

pub(crate) static KINDS: &[&dyn Kind] = &[
    &KindOf::<super::hase_und_igel::HaseUndIgel>::WITH_XML,
    &KindOf::<super::catan::Catan>::PLAIN,
    &KindOf::<super::catan::CatanIsland>::PLAIN,
    &KindOf::<super::blokus::Blokus>::WITH_XML,
];

type ContestKind = (&'static dyn Kind, &'static dyn AnyNotation);

pub(crate) fn kind_called(name: &str) -> Result<&'static dyn Kind, Malformed> {
    let spelled = name.trim().replace('_', "-");
    KINDS.iter().copied().find(|kind| kind.about().kind.eq_ignore_ascii_case(&spelled)).ok_or_else(|| {
        Malformed(format!(
            "unknown kind {}; expected {}",
            quote(name),
            one_of(KINDS.iter().map(|kind| kind.about().kind))
        ))
    })
}

pub(crate) fn contest_kinds() -> impl Iterator<Item = ContestKind> {
    KINDS.iter().filter_map(|&kind| Some((kind, kind.notation()?)))
}

/// The kind that the protocol calls `game_type`. A request that names none means the first that has XML.
pub(crate) fn contest_kind(game_type: Option<&str>) -> Result<&'static dyn Kind, Malformed> {
    let is_meant = |name: &str| game_type.is_none_or(|wanted| name.eq_ignore_ascii_case(wanted.trim()));
    contest_kinds().find(|(_, notation)| is_meant(notation.game_type())).map(|(kind, _)| kind).ok_or_else(
        || {
            let known = one_of(contest_kinds().map(|(_, notation)| notation.game_type()));
            Malformed(format!("unknown gameType {}; expected {known}", quote(game_type.unwrap_or_default())))
        },
    )
}

/// Outside a game, a message says only by its content which kind it is: the first for which `read` works.
pub(crate) fn in_any_notation<T>(read: impl Fn(ContestKind) -> Result<T, Malformed>) -> Result<T, Malformed> {
    let mut faults = Vec::new();
    for kind in contest_kinds() {
        match read(kind) {
            Err(Malformed(fault)) => faults.push(fault),
            understood => return understood,
        }
    }
    faults.dedup();
    Err(Malformed(faults.join("; or in another game: ")))
}
