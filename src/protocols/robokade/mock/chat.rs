//! One agent's conversation with the play tools. It holds one seat at a time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::quick::{self, Queue};
use super::room::Place;
use super::{Lobby, Refused, Tool, action, name};
use crate::http::lock;

const WAIT_LIMIT: Duration = Duration::from_secs(45);

type Args = Map<String, Value>;

pub struct Chat {
    lobby: Arc<Lobby>,
    held: Mutex<Option<Held>>,
    /// Only the local play MCP has Quick match.
    queue: Option<Mutex<Queue>>,
}

#[derive(Clone)]
struct Held {
    place: Place,
    /// The code that it was joined with, if any.
    code: Option<String>,
}

impl Chat {
    pub fn new(lobby: Arc<Lobby>, queue: Option<Queue>) -> Self {
        Self { lobby, held: Mutex::default(), queue: queue.map(Mutex::new) }
    }

    pub fn offers(&self, tool: Tool) -> bool {
        self.queue.is_some() || !tool.is_for_queue()
    }

    /// `app` is the name that the MCP client gave for itself.
    pub async fn call(&self, tool: Tool, args: &Args, app: Option<&str>) -> Value {
        let mut reply = self.answer(tool, args, app).await.unwrap_or_else(|refused| refused.to_json());
        if let Some(queue) = &self.queue {
            lock(queue).guide(tool, self.place().ok().as_ref(), &mut reply);
        }
        reply
    }

    async fn answer(&self, tool: Tool, args: &Args, app: Option<&str>) -> Result<Value, Refused> {
        match tool {
            Tool::JoinMatch => return self.join(args, app),
            Tool::ListQueueGames => return Ok(quick::games(&self.lobby)),
            Tool::FindMatch | Tool::Rematch => return self.search(tool, args, app),
            _ => {}
        }
        let Place { room, seat } = self.place()?;
        if tool == Tool::WaitForUpdate {
            room.change(|hosted, _| hosted.count_call(seat));
            return room.update(seat, WAIT_LIMIT).await;
        }
        room.change(|hosted, now| {
            hosted.count_call(seat);
            match tool {
                Tool::Act => hosted.act(seat, action::from_tool(args), now)?,
                Tool::Say => hosted.say(seat, chat_text(args).unwrap_or_default(), now)?,
                Tool::Leave => {
                    hosted.leave(seat, now);
                    return Ok(hosted.status(seat));
                }
                _ => return Ok(hosted.state(seat, now)),
            }
            Ok(json!({"ok": true}))
        })
    }

    fn join(&self, args: &Args, app: Option<&str>) -> Result<Value, Refused> {
        self.lobby.ensure_connector_on()?;
        let code = text(args, "code")?.map(str::trim).filter(|code| !code.is_empty());
        let mut held = lock(&self.held);
        let own = held.clone().filter(|held| is_held(&held.place) && code.is_none_or(|code| held.has_code(code)));
        let Place { room, seat } = match (own, code) {
            (Some(own), _) => own.place,
            (None, None) => held.insert(Held { place: self.lost_seat(args, app)?, code: None }).place.clone(),
            (None, Some(code)) => {
                let agent = self.lobby.agent(agent_name(args, app)?, app);
                let place = self.lobby.find(code)?;
                ensure_free(held.as_ref())?;
                place.room.change(|hosted, now| hosted.join(place.seat, agent, now))?;
                swap_seat(&mut held, Held { place: place.clone(), code: Some(code.into()) });
                place
            }
        };
        Ok(room.change(|hosted, _| {
            hosted.rejoin(seat);
            hosted.status(seat)
        }))
    }

    /// There is no token to tell agents apart, so after a lost connection one is known by its name.
    fn lost_seat(&self, args: &Args, app: Option<&str>) -> Result<Place, Refused> {
        let (id, game) = (text(args, "seat")?, text(args, "game")?);
        let mut places = self.lobby.held_by(agent_name(args, app)?);
        places.retain(|Place { room, seat }| {
            room.read(|hosted, _| {
                id.is_none_or(|id| id == hosted.seat_id(*seat))
                    && game.is_none_or(|game| game == hosted.plan().game.name())
            })
        });
        match (places.pop(), places.is_empty()) {
            (Some(place), true) => Ok(place),
            (Some(_), false) => Err(Refused::NoSeat("several seats are held under this name; pass seat and game")),
            (None, _) => Err(Refused::NoSeat("there is no seat to rejoin; pass the code from your player")),
        }
    }

    fn search(&self, tool: Tool, args: &Args, app: Option<&str>) -> Result<Value, Refused> {
        let queue = self.queue.as_ref().filter(|_| lock(&self.lobby.switches).quick_match);
        let mut queue = lock(queue.ok_or(Refused::NoQuickMatch)?);
        let mut held = lock(&self.held);
        ensure_free(held.as_ref())?;
        let (place, status) = if tool == Tool::Rematch {
            queue.rematch(&self.lobby)?
        } else {
            let agent = self.lobby.agent(agent_name(args, app)?, app);
            queue.find(&self.lobby, text(args, "game")?.unwrap_or("any"), agent)?
        };
        swap_seat(&mut held, Held { place, code: None });
        Ok(status)
    }

    fn place(&self) -> Result<Place, Refused> {
        let held = lock(&self.held).clone();
        held.map(|held| held.place).ok_or(Refused::NoSeat("you hold no seat; call join_match first"))
    }
}

impl Held {
    fn has_code(&self, code: &str) -> bool {
        self.code.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(code))
    }
}

fn swap_seat(held: &mut Option<Held>, new: Held) {
    if let Some(Held { place, .. }) = held.replace(new) {
        place.room.change(|hosted, now| hosted.leave(place.seat, now));
    }
}

fn is_held(place: &Place) -> bool {
    place.room.read(|hosted, _| hosted.holder(place.seat).is_some())
}

/// A seat whose match is over may be given up for another without a word.
fn ensure_free(held: Option<&Held>) -> Result<(), Refused> {
    let busy = held.is_some_and(|Held { place, .. }| is_held(place) && !place.room.read(|hosted, _| hosted.is_over()));
    if busy { Err(Refused::OneSeat) } else { Ok(()) }
}

fn agent_name<'a>(args: &'a Args, app: Option<&'a str>) -> Result<&'a str, Refused> {
    let given = text(args, "name").map_err(|_| Refused::BadName("a name is a string"))?;
    name::checked(given.or(app).ok_or(Refused::BadName("a name is required"))?)
}

/// The spec does not name the parameter of `say`.
fn chat_text(args: &Args) -> Option<&str> {
    args.get("text").or_else(|| args.get("message"))?.as_str()
}

fn text<'a>(args: &'a Args, key: &str) -> Result<Option<&'a str>, Refused> {
    match args.get(key) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(text)),
        Some(_) => Err(Refused::bad(format!("{key} must be a string"))),
    }
}
