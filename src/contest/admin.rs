//! What a client may do once it has authenticated.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{broadcast, mpsc};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::chair::room;
use super::protocol::{Message, Slot};
use super::{Door, observer, replays};
use crate::formats::xml::Element;
use crate::games::contest_kind;
use crate::referee::{Conditions, Created};
use crate::table::{Action, Code, Credential, Draft, Holder, Name, Occupant, Problem};

const MAX_OBSERVED_GAMES: usize = 1000;

pub(super) struct Admin {
    door: Arc<Door>,
    announcements: broadcast::Receiver<Message>,
    /// Each observed game has a task that sends its messages here.
    news: (mpsc::Sender<Vec<Element>>, mpsc::Receiver<Vec<Element>>),
    observed: HashMap<Uuid, AbortOnDropHandle<Result<(), Problem>>>,
}

impl Admin {
    pub(super) fn new(door: Arc<Door>) -> Self {
        Self {
            announcements: door.announcements.subscribe(),
            door,
            news: mpsc::channel(1),
            observed: HashMap::new(),
        }
    }

    /// It is cancel-safe.
    pub(super) async fn next_news(&mut self) -> Vec<Element> {
        tokio::select! {
            announcement = self.announcements.recv() => announcement.into_iter().flat_map(Message::into_xml).collect(),
            messages = self.news.1.recv() => messages.unwrap_or_default(),
        }
    }

    /// Returns the answer, if the request has one.
    pub(super) async fn obey(&mut self, request: Message) -> Result<Option<Message>, Problem> {
        let (room_id, action) = match request {
            Message::Prepare { game_type, pause, slots } => {
                return self.prepare(game_type.as_deref(), pause, slots).await.map(Some);
            }
            Message::Observe { room_id } => return self.observe(room(&room_id)?).await.map(Some),
            Message::Pause { room_id, pause: Some(false) } => (room_id, Action::Resume),
            Message::Pause { room_id, .. } => (room_id, Action::PauseEarly),
            Message::Step { room_id } => (room_id, Action::Step),
            Message::Cancel { room_id } => (room_id, Action::Cancel),
            _ => return Err(Code::Forbidden.because("only the server sends this message")),
        };
        let visit = self.door.referee.open_for_change(room(&room_id)?, Credential::Admin, |_| Ok(())).await?;
        match self.door.referee.act(&visit, &action, &Conditions::default()).await {
            Ok(after) => replays::save(&self.door, after.game()).await,
            // The contest's tools set a pause without knowing whether it is set already.
            Err(problem)
                if matches!(
                    (&action, problem.code),
                    (Action::Resume, Code::GameNotPaused) | (Action::PauseEarly, Code::GameNotRunning)
                ) => {}
            Err(problem) => return Err(problem),
        }
        Ok(None)
    }

    async fn prepare(
        &self,
        game_type: Option<&str>,
        pause: Option<bool>,
        mut slots: Vec<Slot>,
    ) -> Result<Message, Problem> {
        let kind = contest_kind(game_type)?;
        if slots.is_empty() {
            slots = vec![Slot::default(); kind.about().default_seats];
        }
        let occupant = |Slot { display_name, can_timeout, reserved }| {
            let (name, reserved) = (display_name.map(Name::new).transpose()?, reserved.unwrap_or(true));
            Ok(Occupant {
                name,
                open: !reserved,
                reserved,
                untimed: can_timeout == Some(false),
                ..Occupant::default()
            })
        };
        let occupants = slots.into_iter().map(occupant).collect::<Result<_, Problem>>()?;
        let (referee, draft) = (&self.door.referee, Draft::plain(kind, occupants, pause.unwrap_or(false))?);
        let Created { game, tokens } =
            referee.create(&referee.policy.admit(Credential::Admin)?, draft, None).await?;
        let reservations = tokens
            .into_iter()
            .filter(|(holder, _)| matches!(holder, Holder::Seat(_)))
            .map(|(_, token)| token.reveal());
        Ok(Message::Prepared { room_id: game.id().to_string(), reservations: reservations.collect() })
    }

    async fn observe(&mut self, id: Uuid) -> Result<Message, Problem> {
        let visit = self.door.referee.open(id, Credential::Admin).await?;
        let game = visit.game().clone();
        game.notation()?;
        self.observed.retain(|_, task| !task.is_finished());
        if self.observed.len() >= MAX_OBSERVED_GAMES {
            return Err(Code::Forbidden
                .because(format!("one connection observes at most {MAX_OBSERVED_GAMES} games")));
        }
        self.observed.entry(id).or_insert_with(|| {
            let follower = self.door.referee.follow(visit, game.version());
            AbortOnDropHandle::new(tokio::spawn(observer::watch(
                self.door.clone(),
                game,
                follower,
                self.news.0.clone(),
            )))
        });
        Ok(Message::Observed { room_id: id.to_string() })
    }
}
