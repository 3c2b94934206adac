//! A client's game against an opponent that a case controls.

use std::time::Duration;

use super::clauses::{PLAYS, STREAM_COMMENTS};
use super::conduct::{self, Phase};
use super::positions::Position;
use super::{AT_ONCE, episodes};
use crate::conformance::bot::{Exchange, Halt, Trial, shifted};
use crate::finding::{Evidence, Stop};
use crate::http::{Shared, Time};
use crate::protocols::wizard::mock::{Action, GuestId, Lobby, Options, Player, Table, router};
use crate::rules::{Game, Move, Reason, Side};
use crate::spec::ClauseId;

/// The client's game is the mock's first.
pub const GAME: i64 = 1;
/// A client that has been refused this often by the mock itself will not get any further.
const HOPELESS: usize = 8;

/// Long enough that a move out of turn arrives on the opponent's turn.
pub const THINKING: Duration = Duration::from_millis(150);

/// A stretch of a game. It starts and ends with the opponent to move.
pub type Episode = fn(&mut Contest<'_>) -> Result<(), Stop>;

/// Who is there for a client that searches. A client may always ask for Citadel instead.
#[derive(Debug, Clone, Copy)]
pub struct Venue {
    pub after: Option<Duration>,
    pub opponent: Side,
    pub position: Option<Position>,
}

pub struct Contest<'a> {
    pub trial: &'a mut Trial,
    pub evidence: &'a mut Evidence,
    pub lobby: Shared<Lobby>,
    rng: fastrand::Rng,
    phases: Vec<Phase>,
    /// Whether it only serves to tell which clause another contest has broken.
    is_control: bool,
}

impl<'a> Contest<'a> {
    fn start(trial: &'a mut Trial, evidence: &'a mut Evidence, venue: Venue) -> Result<Self, Stop> {
        let (stand_in_after, stand_in_side) = (venue.after, venue.opponent);
        let mut lobby =
            Lobby::new(Options { stand_in_after, stand_in_side, thinking: None, ..Options::new(Game::Wizard, 0) });
        if let Some(position) = venue.position {
            lobby.open_next_game_with(move |side| position.opening(side));
        }
        let (lobby, rng) = (Shared::new(lobby, Time::real()), fastrand::Rng::with_seed(trial.seed));
        trial.start(router(lobby.clone()))?;
        Ok(Self { trial, evidence, lobby, rng, phases: Vec::new(), is_control: false })
    }

    pub fn run(
        trial: &'a mut Trial,
        evidence: &'a mut Evidence,
        venue: Venue,
        episodes: &[Episode],
    ) -> Result<(), Stop> {
        let mut contest = Self::start(trial, evidence, venue)?;
        let end = episodes.iter().try_for_each(|episode| {
            episode(&mut contest)?;
            contest.trial.faults.clear();
            Ok(())
        });
        contest.judge();
        end
    }

    fn judge(&mut self) {
        self.trial.judge(self.evidence, |judge| conduct::judge(judge, &self.phases));
    }

    /// From now on, a move for a turn that has passed is a breach of `clause`.
    pub fn begin(&mut self, clause: ClauseId) {
        self.phases.push(Phase { clause: Some(clause), began: self.trial.transcript.now() });
    }

    /// From now on, a refused move is the mock's doing.
    pub fn excuse(&mut self) {
        self.phases.push(Phase { clause: None, began: self.trial.transcript.now() });
    }

    /// When the current phase began.
    pub fn began(&self) -> Duration {
        self.phases.last().map_or(Duration::ZERO, |phase| phase.began)
    }

    /// A test of whether the game goes on, for use while waiting.
    pub fn in_play(&self) -> impl Fn() -> bool + use<> {
        let lobby = self.lobby.clone();
        move || lobby.with(|lobby, _| lobby.table(GAME).is_some_and(Table::in_play))
    }

    pub fn table<T>(&self, read: impl FnOnce(&Table) -> T) -> Option<T> {
        self.lobby.with(|lobby, _| lobby.table(GAME).map(read))
    }

    /// The client's guest, and the opponent's side.
    pub fn seats(&self) -> Option<(GuestId, Side)> {
        self.table(|table| match table.players {
            [Player::Guest(guest), _] => Some((guest, Side::Black)),
            [_, Player::Guest(guest)] => Some((guest, Side::White)),
            _ => None,
        })?
    }

    /// Whether the client reads a stream. If not, `clauses` cannot be checked.
    pub fn streams(&mut self, clauses: &[ClauseId]) -> bool {
        let streams = self.trial.exchanges().iter().any(Exchange::is_open_stream);
        if !streams {
            clauses.iter().for_each(|&clause| self.evidence.not_checked(clause, "the client only polls"));
        }
        streams
    }

    /// The opponent acts. Citadel cannot chat, and a game may be over, which changes nothing.
    pub fn opponent(&self, actions: impl IntoIterator<Item = Action>) {
        if let Some((_, side)) = self.seats() {
            self.act_as(side, actions);
        }
    }

    pub fn act_as(&self, side: Side, actions: impl IntoIterator<Item = Action>) {
        self.lobby.with(|lobby, now| {
            for action in actions {
                let _ = lobby.act_as(GAME, side, action, now);
            }
        });
    }

    /// The opponent's move that `appeal` rates highest, given the move and the way it is written.
    pub fn choose(&mut self, appeal: impl Fn(Move, &str) -> u8) -> Option<Action> {
        let (rules, ply) = self.table(|table| (dyn_clone::clone_box(table.referee.rules()), table.referee.ply()))?;
        let mv = rules.legal().into_iter().max_by_key(|&mv| (appeal(mv, &rules.notation(mv)), self.rng.u32(..)))?;
        Some(Action::Move { ply: ply as i64, uci: mv.to_string() })
    }

    /// A move that keeps the game going, and is no threat.
    pub fn quiet_move(&mut self) -> Option<Action> {
        let rules = self.table(|table| dyn_clone::clone_box(table.referee.rules()))?;
        let goes_on = |mv| rules.after(mv).is_ok_and(|next| next.outcome().is_none());
        self.choose(|mv, written| 2 * u8::from(goes_on(mv)) + u8::from(!written.contains(['x', '+'])))
    }

    pub fn reply(&mut self) {
        self.trial.linger(THINKING);
        let reply = self.quiet_move();
        self.opponent(reply);
    }

    /// The opponent moves, and the client must answer.
    pub fn round(&mut self, clause: ClauseId, awaited: &str) -> Result<(), Stop> {
        self.reply();
        self.await_move(clause, awaited)
    }

    pub fn await_match(&mut self) -> Result<(), Stop> {
        let lobby = self.lobby.clone();
        self.await_that(PLAYS, "starting a game", |_| lobby.with(|lobby, _| lobby.table(GAME).is_some()))?;
        if self.table(Table::house_to_move) == Some(true) {
            self.reply();
        }
        Ok(())
    }

    /// Waits until the client has moved. `awaited` says what that takes: "moving after a 429".
    pub fn await_move(&mut self, clause: ClauseId, awaited: &str) -> Result<(), Stop> {
        let waited = self.wait_for_move(self.trial.patience);
        waited.map_err(|halt| self.stalled(clause, halt, awaited))?;
        self.evidence.held(clause);
        match self.table(|table| table.referee.outcome()) {
            Some(None) => Ok(()),
            Some(Some(end)) if end.reason == Reason::Checkmate => {
                Err(self.trial.cut_short(format!("the game ended early: {end}")))
            }
            Some(Some(end)) => Err(Stop::Ended(format!("the game ended early: {end}"))),
            None => Err(Stop::Ended("the client left the game".into())),
        }
    }

    /// A flag that falls on a client which has had its full patience is no excuse.
    pub fn wait_for_move(&mut self, limit: Duration) -> Result<(), Halt> {
        const LONG_THINK: Duration = Duration::from_secs(60);
        let (lobby, started) = (self.lobby.clone(), self.trial.transcript.now());
        let passed = |table: &Table| table.house_to_move() || !table.in_play();
        self.wait(limit, |_| lobby.with(|lobby, _| lobby.table(GAME).is_none_or(passed)))?;
        let flagged = self.table(|table| table.referee.outcome().is_some_and(|end| end.reason == Reason::Timeout));
        let waited = self.trial.transcript.now() - started;
        if flagged == Some(true) && waited > LONG_THINK { Err(Halt::Silent(waited)) } else { Ok(()) }
    }

    pub fn await_that(
        &mut self,
        clause: ClauseId,
        awaited: &str,
        done: impl FnMut(&[Exchange]) -> bool,
    ) -> Result<(), Stop> {
        self.wait(self.trial.patience, done).map_err(|halt| self.stalled(clause, halt, awaited))
    }

    /// [`Trial::wait_for`], which gives up early on a client that is refused again and again.
    pub fn wait(&mut self, limit: Duration, mut done: impl FnMut(&[Exchange]) -> bool) -> Result<(), Halt> {
        let (mark, started, mut hopeless) = (self.trial.exchanges().len(), self.trial.transcript.now(), false);
        self.trial.wait_for(limit, |exchanges| {
            done(exchanges) || {
                hopeless =
                    exchanges[mark..].iter().filter(|&exchange| conduct::blocks_play(exchange)).count() >= HOPELESS;
                hopeless
            }
        })?;
        if hopeless { Err(Halt::Silent(self.trial.transcript.now() - started)) } else { Ok(()) }
    }

    /// Ends the case of a client that has not done what was `awaited`. If its transcript shows why,
    /// that alone is blamed.
    pub fn stalled(&mut self, clause: ClauseId, halt: Halt, awaited: &str) -> Stop {
        self.judge();
        if let Some(cause) = self.evidence.breaches.iter().find(|breach| conduct::explains_a_stall(breach)) {
            return self.trial.stalled_by(cause);
        }
        // A case that lasts, or a slow machine, brings the stream's own heartbeat into any episode.
        let commented = self.trial.exchanges().iter().any(|exchange| exchange.heartbeats > 0);
        let mut stall = self.trial.stall(clause, halt, awaited);
        if commented && clause != STREAM_COMMENTS && !self.is_control && self.stumbles_on_comments() {
            stall = shifted(stall, STREAM_COMMENTS, "playing on after a heartbeat");
        }
        self.trial.charge(stall)
    }

    /// Whether a fresh process stalls on a comment, with nothing else amiss.
    fn stumbles_on_comments(&mut self) -> bool {
        let Some(mut trial) = self.trial.successor() else { return false };
        let mut evidence = Evidence::default();
        let end = Contest::start(&mut trial, &mut evidence, AT_ONCE).and_then(|mut control| {
            control.is_control = true;
            episodes::open(&mut control).and_then(|()| episodes::comment(&mut control))
        });
        matches!(end, Err(Stop::Diverged(stall)) if stall.clause == STREAM_COMMENTS)
    }
}
