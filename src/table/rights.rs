//! Who may do what. Whatever needs a right takes a proof of it, which only the check here can make.

use std::ops::Deref;

use uuid::Uuid;

use super::visit::exposed_owner;
use super::{Advice, Code, Credential, Holder, Member, Policy, Problem, Status, Visit};
use crate::games::Seat;

/// The proof that a caller has the right `R` at one version of a game.
pub(crate) struct Grant<R> {
    visit: Visit,
    pub(super) right: R,
}

impl<R> Deref for Grant<R> {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        &self.visit
    }
}

/// The proof that a caller may create, import, fork and list games, and join without an invite.
pub(crate) struct Admission(Credential);

impl Admission {
    pub(crate) fn credential(&self) -> Credential {
        self.0
    }
}

/// The proof that a caller has one of a club's tokens, or the admin key. The club may not exist.
#[derive(Clone, Copy)]
pub(crate) struct Membership {
    club: Uuid,
    member: Member,
    credential: Credential,
}

/// The proof that a caller may manage a club.
#[derive(Clone, Copy)]
pub(crate) struct Management(Uuid);

impl Membership {
    pub(crate) fn club(&self) -> Uuid {
        self.club
    }

    pub(crate) fn member(&self) -> Member {
        self.member
    }

    pub(crate) fn credential(&self) -> Credential {
        self.credential
    }

    pub(crate) fn management(&self) -> Result<Management, Problem> {
        let lack = || Lack::OtherToken("the token of the club's owner").into();
        (self.member == Member::Owner).then_some(Management(self.club)).ok_or_else(lack)
    }

    /// For a game in the club, also on a closed server.
    pub(crate) fn admission(&self) -> Result<Admission, Problem> {
        let lack = || Lack::OtherToken("the token of the club's owner or of a player").into();
        (self.member != Member::Spectator).then_some(Admission(self.credential)).ok_or_else(lack)
    }
}

impl Management {
    pub(crate) fn club(self) -> Uuid {
        self.0
    }
}

/// The proof that a caller has the admin key.
pub(crate) struct Administration(());

/// Why a caller lacks a right. Every view checks them all, so it gets its words only when it is told.
pub(crate) enum Lack {
    Token(&'static str),
    OtherToken(&'static str),
    Forbidden(&'static str),
}

impl From<Lack> for Problem {
    fn from(lack: Lack) -> Self {
        match lack {
            Lack::Token(needed) => {
                Code::Unauthorized.because(format!("this needs {needed}")).with_advice(Advice::ShowToken)
            }
            Lack::OtherToken(needed) => Code::Forbidden.because(format!("this needs {needed}")),
            Lack::Forbidden(reason) => Code::Forbidden.because(reason),
        }
    }
}

pub(crate) trait Right {
    /// False if a caller without a token can have it.
    const NEEDS_A_TOKEN: bool = true;

    fn check(&self, visit: &Visit) -> Result<(), Lack>;
}

/// Move or get a hint, for a seat if one is named.
#[derive(Default)]
pub(crate) struct Play(pub(crate) Option<Seat>);
/// Resign, or leave a game that has not begun. Even the owner of a fair game may free any seat of such a game.
#[derive(Default)]
pub(crate) struct Resign(pub(crate) Option<Seat>);
/// Pause, step, cancel and delete, which even the owner of a fair game may.
#[derive(Default)]
pub(crate) struct Manage;
#[derive(Default)]
pub(crate) struct Resume;
#[derive(Default)]
pub(crate) struct Undo;
/// Fork or export.
#[derive(Default)]
pub(crate) struct Copy;
#[derive(Default)]
pub(crate) struct Join;
/// Join, or repeat the join with which a club's player has sat down.
#[derive(Default)]
pub(crate) struct AskToJoin;
pub(crate) struct Reissue(pub(crate) Holder);

impl Right for Play {
    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        match visit.own_seat() {
            None => visit.require_free_owner("a seat's token or the owner's"),
            Some(own) if self.0.is_none_or(|named| named == own) => Ok(()),
            Some(_) => Err(Lack::Forbidden("a seat's token acts for that seat only")),
        }
    }
}

impl Right for Resign {
    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        if visit.is_owner() && visit.game().status() == Status::Waiting {
            Ok(())
        } else {
            Play(self.0).check(visit)
        }
    }
}

impl Right for Manage {
    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        visit.require(visit.is_owner(), "the owner's token")
    }
}

impl Right for Resume {
    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        let game = visit.game();
        if game.access.keys.has_owner() || game.club().is_some() || visit.policy.admin_key.is_some() {
            return Manage.check(visit);
        }
        // Nobody else could ever start a game that a join opened paused.
        visit.require(visit.is_owner() || visit.own_seat().is_some(), "a seat's token")
    }
}

impl Right for Undo {
    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        visit.require_free_owner("the owner's token")
    }
}

impl Right for Copy {
    const NEEDS_A_TOKEN: bool = false;

    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        visit.forbid_aids()?;
        if visit.game().is_finished() || !visit.game().about().hidden_cards {
            return Ok(());
        }
        visit.require_free_owner("the owner's token while the game has hidden cards")
    }
}

impl Right for Join {
    const NEEDS_A_TOKEN: bool = false;

    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        let is_admitted = visit.policy.admits(visit.credential) || visit.member().is_some();
        let allowed = match visit.role() {
            Some(Holder::Invited) => true,
            Some(Holder::Seat(seat))
                if visit.player().is_some()
                    && visit.game().occupant(seat).is_some_and(|own| !own.reserved) =>
            {
                return Err(Lack::Forbidden("you have a seat in this game already"));
            }
            Some(Holder::Seat(seat)) => visit.game().occupant(seat).is_some_and(|occupant| occupant.reserved),
            Some(Holder::Owner) => !visit.is_bound_owner() && is_admitted,
            Some(Holder::Spectator) => visit.player().is_some(),
            None => is_admitted,
        };
        let in_club =
            "the token of the player who is to sit there, or for an open seat the game's invite token";
        visit
            .require(allowed, if visit.game().club().is_some() { in_club } else { "the game's invite token" })
    }
}

impl Right for AskToJoin {
    const NEEDS_A_TOKEN: bool = false;

    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        if visit.player().is_some() { Ok(()) } else { Join.check(visit) }
    }
}

impl Right for Reissue {
    fn check(&self, visit: &Visit) -> Result<(), Lack> {
        if matches!(self.0, Holder::Seat(_)) {
            visit.require_free_owner("the owner's token")
        } else {
            Manage.check(visit)
        }
    }
}

const ADMIN_KEY: &str = "the admin key of this closed server";

impl Policy {
    pub(super) fn admits(&self, credential: Credential) -> bool {
        !self.closed || self.is_admin(credential)
    }

    pub(crate) fn admit(&self, credential: Credential) -> Result<Admission, Problem> {
        if self.admits(credential) { Ok(Admission(credential)) } else { Err(Lack::Token(ADMIN_KEY).into()) }
    }

    pub(crate) fn administration(&self, credential: Credential) -> Result<Administration, Problem> {
        self.is_admin(credential)
            .then_some(Administration(()))
            .ok_or_else(|| Lack::Token("the admin key").into())
    }

    pub(crate) fn membership(&self, club: Uuid, credential: Credential) -> Result<Membership, Problem> {
        let is_admin = credential == Credential::Admin || self.is_admin_key(credential);
        match is_admin.then_some(Member::Owner).or(credential.member_of(club)) {
            None => Err(Problem::no_such_club()),
            Some(Member::Owner) if credential.is_exposed() => Err(exposed_owner()),
            Some(member) => Ok(Membership { club, member, credential }),
        }
    }
}

impl Visit {
    pub(crate) fn grant<R: Right>(self, right: R) -> Result<Grant<R>, Problem> {
        right.check(&self)?;
        Ok(Grant { visit: self, right })
    }

    pub(crate) fn admission(&self) -> Result<Admission, Problem> {
        self.require(self.policy.admits(self.credential), ADMIN_KEY)?;
        Ok(Admission(self.credential))
    }

    /// Hints, forks and exports would all let the server think for a tournament's player.
    pub(crate) fn forbid_aids(&self) -> Result<(), Lack> {
        if self.game().tournament().is_some() && !self.game().is_finished() && !self.is_owner() {
            return Err(Lack::Forbidden(
                "a tournament's game gives no hint, fork or export until it has ended",
            ));
        }
        Ok(())
    }

    fn is_owner(&self) -> bool {
        self.role() == Some(Holder::Owner)
    }

    /// A caller without a token is asked for one. A caller with the wrong one is told so.
    fn require(&self, allowed: bool, needed: &'static str) -> Result<(), Lack> {
        match self.role() {
            _ if allowed => Ok(()),
            None => Err(Lack::Token(needed)),
            Some(_) => Err(Lack::OtherToken(needed)),
        }
    }

    fn require_free_owner(&self, needed: &'static str) -> Result<(), Lack> {
        if self.is_bound_owner() {
            return Err(Lack::Forbidden("the game is fair, so its owner may not do this until it has ended"));
        }
        self.require(self.is_owner(), needed)
    }
}
