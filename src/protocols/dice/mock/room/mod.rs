//! One game, from its commitment to its reveal. Time is an argument.

mod draws;
mod view;

use std::sync::OnceLock;
use std::time::Duration;

use serde::Deserialize;

use super::crypto::ServerSeed;
use super::wire::{self, Bot, Both, GameEvent, Over, Submission, TimeControl, Tree, Turn, Verdict};
use super::{Config, Denial, Revision};
use crate::rules::{Game, Move, Referee, Roll, Setup, SetupError, Side};

/// How long the first roll waits for the seats' seeds.
pub const SEED_WAIT: Duration = Duration::from_secs(5);

/// How a game departs from the real service's, for tests.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Staging {
    /// The position to start from, without dice.
    pub fen: Option<String>,
    /// Every roll waits to be given by [`Room::give_roll`].
    pub scripted: bool,
    /// For each side, whether its forced pass waits for [`Room::pass`].
    #[serde(skip)]
    pub holds_passes: [bool; 2],
    /// The first roll waits for both seeds, or for [`Room::hurry`], however long they take.
    #[serde(skip)]
    pub holds_first_roll: bool,
    /// The time control, whatever the players ask for.
    #[serde(skip)]
    pub control: Option<TimeControl>,
}

impl Staging {
    pub fn referee(&self, revision: Revision, control: TimeControl) -> Result<Referee, SetupError> {
        let setup = Setup { fen: self.fen.clone(), revision: revision.rules(), ..Setup::initial(Game::Dice) };
        let referee = Referee::new(&setup, control.into())?;
        if !referee.rules().awaits_roll() || referee.outcome().is_some() {
            return Err(SetupError("a game must start before a roll, and before its end".into()));
        }
        Ok(referee)
    }
}

/// A roll that waits for its turn.
#[derive(Debug)]
pub struct Pending {
    dice: Vec<u8>,
    pub legal: Vec<Move>,
    tree: OnceLock<Tree>,
}

#[derive(Debug)]
enum Phase {
    Seeding,
    AwaitingScript,
    Rolled(Pending),
    /// The dice are cast, so that the responder's clock runs, but stay hidden until it answers.
    Offered(Pending),
    Over(Over),
}

#[derive(Debug)]
pub struct Room {
    pub id: String,
    /// Its place among the service's games.
    pub number: u64,
    pub players: Both<Bot>,
    pub started: Duration,
    pub staging: Staging,
    pub is_rated: bool,
    pub rules_version: &'static str,
    control: TimeControl,
    revision: Revision,
    inline_cap: usize,
    referee: Referee,
    server_seed: ServerSeed,
    client_seeds: [Option<String>; 2],
    phase: Phase,
    offers: draws::Offers,
    initial_fen: String,
    turns: Vec<Turn>,
    /// The DFEN of each roll so far.
    pub rolls: Vec<String>,
    version: u64,
    /// Events that the service has yet to pass on.
    pub events: Vec<GameEvent>,
    now: Duration,
    /// When the referee last heard the time. Without clocks, the start of the cap on a turn.
    clocked: Duration,
}

/// What the players have agreed on.
#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub control: TimeControl,
    pub is_rated: bool,
}

impl Terms {
    pub const UNLIMITED: Self = Self { control: TimeControl::Unlimited {}, is_rated: false };
}

/// What a new game is made of.
pub struct Pairing {
    pub id: String,
    pub number: u64,
    pub players: Both<Bot>,
    pub terms: Terms,
    pub server_seed: ServerSeed,
    pub staging: Staging,
}

impl Room {
    pub fn new(pairing: Pairing, config: &Config, now: Duration) -> Result<Self, SetupError> {
        let Pairing { id, number, players, terms, server_seed, staging } = pairing;
        let control = staging.control.unwrap_or(terms.control);
        let referee = staging.referee(config.revision, control)?;
        Ok(Self {
            id,
            number,
            players,
            started: now,
            is_rated: terms.is_rated,
            rules_version: config.rules_version,
            control,
            revision: config.revision,
            inline_cap: config.inline_cap,
            initial_fen: referee.rules().fen(),
            referee,
            server_seed,
            client_seeds: [None, None],
            phase: if staging.scripted { Phase::AwaitingScript } else { Phase::Seeding },
            staging,
            offers: draws::Offers::default(),
            turns: Vec::new(),
            rolls: Vec::new(),
            version: 0,
            events: Vec::new(),
            now,
            clocked: now,
        })
    }

    /// When something next happens unprompted.
    pub fn deadline(&self) -> Option<Duration> {
        match self.phase {
            Phase::Seeding => (!self.staging.holds_first_roll).then_some(self.started + SEED_WAIT),
            _ => self.referee.time_to_flag().map(|left| self.clocked + left),
        }
    }

    pub fn advance(&mut self, now: Duration) {
        while let Some(deadline) = self.deadline().filter(|&deadline| deadline <= now) {
            self.now = deadline;
            if self.is_seeding() {
                self.next_turn();
            } else {
                self.run_clock();
                self.end_if_over();
            }
        }
        self.now = now;
        if self.referee.clocks().is_some() {
            self.run_clock();
        }
    }

    fn run_clock(&mut self) {
        self.referee.wait(self.now.saturating_sub(self.clocked));
        self.clocked = self.now;
    }

    /// Any command, even a refused one, restarts the cap on an untimed turn.
    fn note_command(&mut self) {
        self.clocked = self.now;
    }

    pub fn seed(&mut self, side: Side, seed: &str) {
        self.note_command();
        if !self.is_seeding() || self.has_seed(side) {
            return;
        }
        if !(16..=256).contains(&seed.chars().count()) {
            self.reject(side, "seed must be 16..256 characters");
            return;
        }
        self.client_seeds[side.index()] = Some(seed.into());
        if self.has_seed(!side) {
            self.next_turn();
        }
    }

    /// Makes the first roll without waiting any longer for seeds.
    pub fn hurry(&mut self) {
        if self.is_seeding() {
            self.next_turn();
        }
    }

    /// The dice that turn `ply` would have if `side` sent `seed`.
    pub fn foresee(&self, side: Side, seed: &str, ply: usize) -> Vec<u8> {
        let seeds = self.seeds();
        self.server_seed.roll(&Both::of(|each| if each == side { seed.into() } else { seeds.get(each).clone() }), ply)
    }

    pub fn awaits_roll(&self) -> bool {
        matches!(self.phase, Phase::AwaitingScript)
    }

    pub fn give_roll(&mut self, roll: &Roll) -> Result<(), Denial> {
        if !self.awaits_roll() {
            return Err(Denial::new(409, "this game is not waiting for a scripted roll"));
        }
        if self.cast(roll) {
            self.pass();
        }
        Ok(())
    }

    /// Carries out a move request, or a webhook's answer.
    pub fn submit(&mut self, side: Side, submission: &Submission) -> Verdict {
        self.note_command();
        let later = self.revision.is_later();
        let moves = submission.moves.as_deref().unwrap_or_default();
        match submission.accept_draw {
            _ if later && submission.resign == Some(true) => self.resign(side),
            Some(accept) if later => self.answer_draw(side, accept),
            _ => self.play(side, wire::turn_of(moves), later && submission.offer_draw == Some(true)),
        }
    }

    pub fn play(&mut self, side: Side, turn: Option<Move>, offers_draw: bool) -> Verdict {
        let Some(pending) = self.pending().filter(|_| self.turn() == side) else {
            return self.reject(side, wire::NOT_YOUR_TURN);
        };
        let Some(turn) = turn.filter(|turn| pending.legal.contains(turn)) else {
            return self.reject(side, wire::ILLEGAL_TURN);
        };
        if offers_draw {
            // A barred offer is ignored, and the turn stands.
            let _ = self.arm_offer(side, true);
        }
        let verdict = Verdict::applied(self.version + 1);
        self.complete(turn);
        self.next_turn();
        Verdict { draw_offered: offers_draw.then(|| self.responder() == Some(!side)), ..verdict }
    }

    /// Plays the pending roll if it is a forced pass.
    pub fn pass(&mut self) {
        if self.pending().is_some_and(|pending| pending.legal.is_empty()) {
            self.complete(Move::PASS);
            self.next_turn();
        }
    }

    pub fn resign(&mut self, side: Side) -> Verdict {
        match self.referee.resign(side) {
            Ok(()) => {
                self.end_if_over();
                Verdict::applied(self.version)
            }
            Err(_) => Verdict::refused("game is over"),
        }
    }

    pub fn reject(&mut self, side: Side, reason: &str) -> Verdict {
        self.emit(|v| GameEvent::Rejected { v, seat: side.into(), reason: reason.into() });
        Verdict::refused(reason)
    }

    fn emit(&mut self, event: impl FnOnce(u64) -> GameEvent) {
        self.version += 1;
        self.events.push(event(self.version));
    }

    /// Records a turn that the pending roll allows.
    fn complete(&mut self, turn: Move) {
        let side = self.turn();
        let Phase::Rolled(pending) = std::mem::replace(&mut self.phase, Phase::AwaitingScript) else { return };
        if self.referee.play(turn).is_ok() {
            let (seat, moves, fen_after) = (side.into(), wire::micro_moves(turn), self.referee.rules().fen());
            self.turns.push(Turn { seat, dice: pending.dice, moves: moves.clone(), fen_after: fen_after.clone() });
            self.emit(|v| GameEvent::TurnPlayed { v, seat, moves, fen_after });
        }
        if self.referee.outcome().is_none() {
            self.deliver_offer(side);
        }
    }

    /// Ends the game, or rolls until a side has something to decide.
    fn next_turn(&mut self) {
        while !self.end_if_over() && !self.staging.scripted {
            let dice = self.server_seed.roll(&self.seeds(), self.turns.len());
            if !Roll::new(&dice).is_some_and(|roll| self.cast(&roll)) {
                break;
            }
            self.complete(Move::PASS);
        }
    }

    /// Rolls for the side to move, and says whether a pass is to be played at once.
    fn cast(&mut self, roll: &Roll) -> bool {
        if self.referee.roll(roll).is_err() {
            return false;
        }
        self.clocked = self.now;
        let pending = Pending { dice: roll.dice().into(), legal: self.referee.rules().legal(), tree: OnceLock::new() };
        if self.referee.offer().is_some() {
            self.phase = Phase::Offered(pending);
            return false;
        }
        self.show(pending)
    }

    fn show(&mut self, pending: Pending) -> bool {
        let passes = pending.legal.is_empty() && !self.staging.holds_passes[self.turn().index()];
        self.phase = Phase::Rolled(pending);
        self.rolls.push(self.rules().fen());
        self.version += 1;
        self.events.extend(self.roll_event());
        passes
    }

    fn end_if_over(&mut self) -> bool {
        let Some(outcome) = self.referee.outcome() else { return false };
        let (over, seed, client_seeds) = (outcome.into(), self.server_seed.reveal(), self.seeds());
        self.phase = Phase::Over(over);
        self.emit(|v| GameEvent::GameEnded { v, over, seed, client_seeds });
        true
    }

    fn seeds(&self) -> Both<String> {
        Both::of(|side| self.client_seeds[side.index()].clone().unwrap_or_else(|| self.players.get(side).id()))
    }
}
