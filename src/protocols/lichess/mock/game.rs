//! One game, with its clocks, offers, chat and streams. Time is an argument.

use std::time::Duration;

use serde_json::{Value, json};

use super::{CHAT_ROOMS, Denial, INVALID_UCI, Kind, NOT_YOUR_TURN, Terms, Timing, User, Variant};
use crate::http::Outlet;
use crate::rules::{self, Move, Reason, Rules, Side};

/// How long a player has no stream before the opponent is told, and how long after that a win can be claimed.
const ABSENT_AFTER: Duration = Duration::from_secs(10);
const CLAIM_AFTER: Duration = Duration::from_secs(30);
const MAX_CHAT_LINES: usize = 200;
const MAX_STREAMS: usize = 16;

/// The numbers are Lichess's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Started = 20,
    Aborted = 25,
    Mate = 30,
    Resign = 31,
    Stalemate = 32,
    /// A player has left.
    Timeout = 33,
    Draw = 34,
    Outoftime = 35,
    Cheat = 36,
    NoStart = 37,
    UnknownFinish = 38,
    InsufficientMaterialClaim = 39,
}

#[derive(Debug, Clone, Copy)]
enum Absence {
    Unannounced(Duration),
    Announced(Duration),
}

#[derive(Debug)]
pub struct Game {
    pub id: String,
    pub players: [User; 2],
    pub terms: Terms,
    pub tournament: Option<&'static str>,
    /// Whether `moves` has castling as the king's move onto its rook.
    pub castles_onto_rook: bool,
    /// Whether a first move may take any time.
    pub is_patient: bool,
    /// Whether it stands for a challenge that a client was only to see.
    pub is_probe: bool,
    pub status: Status,
    pub winner: Option<Side>,
    pub rules: Box<dyn Rules>,
    /// Each as `moves` has it.
    pub(super) moves: Vec<String>,
    pub(super) created_at: u64,
    pub(super) draw_offer: Option<Side>,
    pub(super) takeback: Option<Side>,
    pub(super) chat: Vec<Value>,
    /// As of `turn_started`.
    clocks: [Duration; 2],
    pub(super) turn_started: Duration,
    pub(super) now: Duration,
    /// Each with its reader's side and User-Agent.
    streams: Vec<(Side, String, Outlet)>,
    absences: [Option<Absence>; 2],
}

impl Game {
    /// `created_at` is in milliseconds of Unix time.
    pub fn new(id: String, players: [User; 2], terms: Terms, created_at: u64, now: Duration) -> Result<Self, Denial> {
        Ok(Self {
            rules: rules::open(&terms.setup()).map_err(|error| Denial::new(400, format!("Invalid FEN: {error}")))?,
            clocks: [terms.timing.initial(); 2],
            castles_onto_rook: terms.variant != Variant::STANDARD,
            id,
            players,
            terms,
            tournament: None,
            is_patient: false,
            is_probe: false,
            status: Status::Started,
            winner: None,
            moves: Vec::new(),
            created_at,
            draw_offer: None,
            takeback: None,
            chat: Vec::new(),
            turn_started: now,
            now,
            streams: Vec::new(),
            absences: [None; 2],
        })
    }

    pub fn is_over(&self) -> bool {
        self.status != Status::Started
    }

    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    pub fn listed_moves(&self) -> String {
        self.moves.join(" ")
    }

    pub fn side_of(&self, id: &str) -> Option<Side> {
        Side::ALL.into_iter().find(|side| self.players[side.index()].id() == id)
    }

    pub fn time_left(&self, side: Side) -> Duration {
        let runs =
            !self.is_over() && side == self.rules.turn() && self.ply() >= 2 && self.terms.timing != Timing::Unlimited;
        self.clocks[side.index()].saturating_sub(if runs { self.now - self.turn_started } else { Duration::ZERO })
    }

    /// The time for a first move, while one is awaited.
    pub(super) fn expiration(&self) -> Option<Duration> {
        self.terms.timing.speed().2.filter(|_| self.ply() < 2 && !self.is_over()).map(Duration::from_secs)
    }

    fn turn_deadline(&self) -> Option<Duration> {
        let time = match self.terms.timing {
            _ if self.ply() < 2 => self.expiration().filter(|_| !self.is_patient),
            Timing::Unlimited => None,
            Timing::Clock { .. } | Timing::Days(_) => Some(self.clocks[self.rules.turn().index()]),
        };
        time.map(|time| self.turn_started + time)
    }

    /// When something next happens unprompted.
    pub fn deadline(&self) -> Option<Duration> {
        let announcement = |absence: &Option<Absence>| match absence {
            Some(Absence::Unannounced(since)) => Some(*since + ABSENT_AFTER),
            _ => None,
        };
        self.absences.iter().filter_map(announcement).chain(self.turn_deadline()).min()
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = self.now.max(now);
        for side in Side::ALL {
            if matches!(self.absences[side.index()], Some(Absence::Unannounced(since)) if since + ABSENT_AFTER <= now) {
                self.announce_absence(side);
            }
        }
        match self.turn_deadline() {
            Some(deadline) if deadline > now => {}
            Some(_) if self.ply() < 2 => self.end(Status::Aborted, None),
            Some(_) => self.end(Status::Outoftime, self.rules.flag_fall().winner),
            None => {}
        }
    }

    /// Sends `gameFull`, and ends any stream that this seat has under the same User-Agent.
    pub fn watch(&mut self, side: Side, user_agent: &str, mut outlet: Outlet) {
        outlet.send(&self.full().to_string());
        self.streams.retain(|(seat, agent, outlet)| outlet.is_open() && (*seat, &**agent) != (side, user_agent));
        self.streams.drain(..self.streams.len().saturating_sub(MAX_STREAMS));
        self.streams.extend((!self.is_over()).then(|| (side, user_agent.into(), outlet)));
        self.come_back(side);
    }

    /// One of the streams of `side` has closed.
    pub fn note_departure(&mut self, side: Side) {
        if !self.streams.iter().any(|(seat, _, outlet)| *seat == side && outlet.is_open()) {
            self.absences[side.index()].get_or_insert(Absence::Unannounced(self.now));
        }
    }

    /// The wait is never announced as 0 seconds, at which one public client posts to the real host.
    pub fn announce_absence(&mut self, side: Side) {
        self.absences[side.index()] = Some(Absence::Announced(self.now));
        self.tell(
            Some(!side),
            &json!({"type": "opponentGone", "gone": true, "claimWinInSeconds": CLAIM_AFTER.as_secs()}),
        );
    }

    pub fn come_back(&mut self, side: Side) {
        if let Some(Absence::Announced(_)) = self.absences[side.index()].take() {
            self.tell(Some(!side), &json!({"type": "opponentGone", "gone": false}));
        }
    }

    /// Sends `event` to one side, or to both.
    pub fn tell(&mut self, side: Option<Side>, event: &Value) {
        let line = event.to_string();
        self.streams.retain_mut(|(seat, _, outlet)| side.is_some_and(|side| side != *seat) || outlet.send(&line));
    }

    fn publish(&mut self) {
        self.tell(None, &self.state());
    }

    pub fn end(&mut self, status: Status, winner: Option<Side>) {
        if !self.is_over() {
            self.clocks = Side::ALL.map(|side| self.time_left(side));
            (self.status, self.winner, self.draw_offer, self.takeback) = (status, winner, None, None);
            self.publish();
            self.streams.clear();
        }
    }

    pub fn play(&mut self, side: Side, text: &str, offers_draw: bool) -> Result<(), Denial> {
        let mv = read_uci(&*self.rules, text).ok_or_else(|| Denial::new(400, format!("{INVALID_UCI}: {text}")))?;
        if self.is_over() || self.rules.turn() != side {
            return Err(Denial::new(400, NOT_YOUR_TURN));
        }
        let (left, is_castling) =
            (self.time_left(side), self.rules.legal().contains(&mv) && self.rules.notation(mv).starts_with("O-O"));
        self.rules.play(mv).map_err(|refusal| Denial::new(400, format!("Illegal move {text}: {refusal}")))?;
        self.clocks[side.index()] = match self.terms.timing {
            Timing::Clock { .. } if self.ply() >= 2 => left + self.terms.timing.increment(),
            timing => timing.initial(),
        };
        let written = mv.as_str();
        self.moves.push(if is_castling && self.castles_onto_rook {
            written.replace('g', "h").replace('c', "a")
        } else {
            written.into()
        });
        self.turn_started = self.now;
        let is_agreed = offers_draw && self.draw_offer == Some(!side);
        self.draw_offer = (offers_draw || self.draw_offer == Some(side)).then_some(side);
        self.takeback = None;
        self.come_back(side);
        match self.ending().or(is_agreed.then_some((Status::Draw, None))) {
            Some((status, winner)) => self.end(status, winner),
            None => self.publish(),
        }
        Ok(())
    }

    /// Lichess needs no claim for fifty moves, nor for a third repetition if a bot plays.
    fn ending(&self) -> Option<(Status, Option<Side>)> {
        let has_bot = self.players.iter().any(|player| player.kind == Kind::Bot);
        let is_drawn = self.rules.claims().iter().any(|claim| has_bot || claim.reason() == Reason::FiftyMoves);
        match self.rules.outcome() {
            Some(outcome) if outcome.reason == Reason::Checkmate => Some((Status::Mate, outcome.winner)),
            Some(outcome) if outcome.reason == Reason::Stalemate => Some((Status::Stalemate, None)),
            outcome => (outcome.is_some() || is_drawn).then_some((Status::Draw, None)),
        }
    }

    pub fn abort(&mut self) -> Result<(), Denial> {
        if self.is_over() || self.ply() >= 2 {
            return Err(Denial::new(400, "This game can no longer be aborted"));
        }
        self.end(Status::Aborted, None);
        Ok(())
    }

    pub fn resign(&mut self, side: Side) -> Result<(), Denial> {
        if self.is_over() {
            return Err(Denial::new(400, "This game cannot be resigned"));
        }
        if self.abort().is_err() {
            self.end(Status::Resign, Some(!side));
        }
        Ok(())
    }

    /// Offers, accepts or declines. A call that changes nothing is no error.
    pub fn answer_draw(&mut self, side: Side, agrees: bool) {
        let can_claim = !self.rules.claims().is_empty();
        match self.draw_offer {
            _ if self.is_over() => {}
            offer if agrees && (offer == Some(!side) || can_claim) => self.end(Status::Draw, None),
            None if agrees => {
                self.draw_offer = Some(side);
                self.publish();
            }
            _ => drop(self.draw_offer.take_if(|_| !agrees)),
        }
    }

    /// Proposes, accepts or declines.
    pub fn answer_takeback(&mut self, side: Side, agrees: bool) {
        let plies_of = |proposer| if self.rules.turn() == proposer { 2 } else { 1 };
        match (self.takeback, agrees) {
            _ if self.is_over() => return,
            (Some(proposer), true) if proposer != side => self.rewind(self.ply() - plies_of(proposer)),
            (None, true) if self.ply() >= plies_of(side) => self.takeback = Some(side),
            (Some(_), false) => self.takeback = None,
            _ => return,
        }
        self.publish();
    }

    fn rewind(&mut self, ply: usize) {
        self.clocks = Side::ALL.map(|side| self.time_left(side));
        self.moves.truncate(ply);
        if let Some(rules) = position_after(self.terms.setup().fen(), &self.listed_moves()) {
            (self.rules, self.turn_started, self.takeback) = (rules, self.now, None);
        }
    }

    /// Ends the game against an absent opponent, as a win or as a draw.
    pub fn claim(&mut self, side: Side, wins: bool) -> Result<(), Denial> {
        let is_due = matches!(self.absences[(!side).index()], Some(Absence::Announced(since)) if since + CLAIM_AFTER <= self.now);
        if !is_due || self.is_over() {
            return Err(Denial::new(400, "You cannot claim the win on this game"));
        }
        self.end(Status::Timeout, wins.then_some(side));
        Ok(())
    }

    pub fn say(&mut self, name: &str, room: &str, text: &str) -> Result<(), Denial> {
        if !CHAT_ROOMS.contains(&room) || text.trim().is_empty() {
            return Err(Denial::new(400, "A chat line needs a `text`, and `player` or `spectator` as its `room`"));
        }
        if room == CHAT_ROOMS[0] && self.chat.len() < MAX_CHAT_LINES {
            self.chat.push(json!({"text": text, "user": name}));
        }
        self.tell(None, &json!({"type": "chatLine", "room": room, "username": name, "text": text}));
        Ok(())
    }
}

/// Reads UCI as Lichess does: castling may name the rook, and a promotion without a letter is to a queen.
pub fn read_uci(rules: &dyn Rules, text: &str) -> Option<Move> {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'1'..=b'8']);
    let (squares, letter) = text.as_bytes().split_at_checked(4)?;
    if !squares.chunks(2).all(is_square) || !matches!(letter, [] | [b'q' | b'r' | b'b' | b'n']) {
        return None;
    }
    let (legal, castling) = (rules.legal(), Move::new(&text.replace('h', "g").replace('a', "c")));
    let castling = castling.filter(|mv| legal.contains(mv) && rules.notation(*mv).starts_with("O-O"));
    castling.or(Move::new(&format!("{text}q")).filter(|mv| legal.contains(mv))).or(Move::new(text))
}

/// The position that a state's `moves` lead to, if they are legal.
pub fn position_after(initial_fen: &str, moves: &str) -> Option<Box<dyn Rules>> {
    let fen = if initial_fen == "startpos" { rules::Game::Chess.initial_fen() } else { initial_fen };
    let mut rules = rules::open(&rules::Setup::at(rules::Game::Chess, fen)).ok()?;
    moves.split_whitespace().try_for_each(|text| rules.play(read_uci(&*rules, text)?).ok())?;
    Some(rules)
}
