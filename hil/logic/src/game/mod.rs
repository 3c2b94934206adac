//! A game, in either mode: whose turn it is, and what each finished move leads to.

mod completion;
mod turn;

use completion::{Completion, Progress};
use turn::Turn;

use crate::Millis;
use crate::animation::{Animation, breathing, celebration};
use crate::chess::{Ending, HOME, Move, Position, San, Side};
use crate::engine::{Level, Query, Verdict};
use crate::io::{Io, say};
use crate::light::{BLUE, GREEN, Picture, RED};

/// How long the pieces stand at home before that is a reset.
const RESET_HOLD: Millis = 1500;

#[derive(Debug, Clone, Copy)]
pub enum Mode {
    TwoPlayers,
    /// The bot plays Black.
    Bot(&'static Level),
}

impl Mode {
    pub fn level(self) -> Option<&'static Level> {
        match self {
            Self::TwoPlayers => None,
            Self::Bot(level) => Some(level),
        }
    }
}

#[derive(Debug)]
pub struct Game {
    mode: Mode,
    position: Position,
    phase: Phase,
    /// The last time at which the pieces did not form the reset gesture.
    unreset_at: Millis,
    /// Several pieces have been off the board at once, as when they are gathered up.
    gathered: bool,
}

#[derive(Debug)]
enum Phase {
    Thinking(Query),
    Moving(Turn),
    /// The piece has landed, but there is more to do. `ordered` is set if the move is the bot's.
    Completing {
        completion: Completion,
        ordered: Option<Move>,
    },
    /// The pieces stand as the game ended.
    Ended(Ending),
    /// A piece has been lifted since.
    ClearingUp,
}

impl Game {
    pub fn start(mode: Mode, io: &mut Io) -> Self {
        let position = Position::initial();
        io.store.save(mode, &position, io.hardware);
        say!(io, "Game on: White to move");
        io.playlist.push(Animation::Fireworks);
        Self::at(mode, position, io)
    }

    pub fn resume(mode: Mode, position: Position, io: &mut Io) -> Self {
        say!(io, "Resumed the saved game: {} to move", position.turn().name());
        Self::at(mode, position, io)
    }

    fn at(mode: Mode, position: Position, io: &mut Io) -> Self {
        Self { phase: Phase::opening(mode, &position, io), mode, position, unreset_at: io.now, gathered: false }
    }

    pub fn advance(&mut self, io: &mut Io) {
        match &mut self.phase {
            Phase::Thinking(query) => match query.poll(&self.position, io) {
                Verdict::Waiting => {}
                Verdict::Legal(mv) => self.phase = Phase::Moving(Turn::new(&self.position, Some(mv), io)),
                Verdict::Failed => self.go_to(self.position.passed(), io),
            },
            Phase::Moving(turn) => {
                let Some(mv) = turn.follow(&self.position, io) else { return };
                match Completion::of(mv, &self.position, self.mode, io) {
                    Some(completion) => self.phase = Phase::Completing { completion, ordered: turn.ordered },
                    None => self.play(mv, io),
                }
            }
            Phase::Completing { completion, ordered } => match completion.follow(&self.position, io) {
                Progress::Waiting => {}
                Progress::TakenBack => self.phase = Phase::Moving(Turn::new(&self.position, *ordered, io)),
                Progress::Done(mv) => self.play(mv, io),
            },
            Phase::Ended(_) if io.sensors.lifted != 0 => {
                io.playlist.clear();
                self.phase = Phase::ClearingUp;
            }
            Phase::Ended(_) | Phase::ClearingUp => {}
        }
    }

    fn play(&mut self, mv: Move, io: &mut Io) {
        let mover = self.position.turn().name();
        say!(io, "{mover} plays {} ({}{})", San(&self.position, mv), mv.from, mv.to);
        io.playlist.push(Animation::Blink { squares: mv.to.bit(), colour: GREEN, times: 2 });
        self.go_to(self.position.after(mv), io);
    }

    fn go_to(&mut self, position: Position, io: &mut Io) {
        io.store.save(self.mode, &position, io.hardware);
        self.phase = Phase::opening(self.mode, &position, io);
        self.position = position;
    }

    /// Home squares that the game itself fills, as at its start or by Nf3 Nf6 Ng1 Ng8, are no reset,
    /// unless those knights were picked up together.
    pub fn is_reset(&mut self, io: &Io) -> bool {
        let occupied = self.position.occupied();
        self.gathered |= occupied != HOME && io.sensors.present.count_ones() + 2 <= occupied.count_ones();
        let game_is_home = occupied == HOME && !self.gathered && !matches!(self.phase, Phase::ClearingUp);
        if io.sensors.present != HOME || game_is_home {
            self.unreset_at = io.now;
        }
        io.now - self.unreset_at >= RESET_HOLD
    }

    pub fn picture(&self, now: Millis) -> Picture {
        match &self.phase {
            Phase::Thinking(_) => breathing(Side::Black, BLUE, now),
            Phase::Moving(turn) => turn.picture(&self.position, now),
            Phase::Completing { completion, .. } => completion.picture(&self.position, now),
            Phase::Ended(Ending::Checkmate { .. }) => celebration(now),
            Phase::Ended(_) | Phase::ClearingUp => Picture::default(),
        }
    }
}

impl Phase {
    /// Announces what a new position means, and starts its turn.
    fn opening(mode: Mode, position: &Position, io: &mut Io) -> Self {
        if let Some(ending) = position.ending() {
            match ending {
                Ending::Checkmate { winner } => say!(io, "CHECKMATE - {} WINS", winner.pick("WHITE", "BLACK")),
                Ending::Stalemate => say!(io, "DRAW - Stalemate"),
                Ending::FiftyMoves => say!(io, "DRAW - 50-move rule"),
                Ending::InsufficientMaterial => say!(io, "DRAW - Insufficient material"),
            }
            io.playlist.push(Animation::Fireworks);
            return Self::Ended(ending);
        }
        if position.in_check() {
            say!(io, "{} is in CHECK!", position.turn().name());
            io.playlist.push(Animation::Blink { squares: position.king(), colour: RED, times: 3 });
        }
        match (mode, position.turn()) {
            (Mode::Bot(level), Side::Black) => Self::Thinking(Query::send(position, level, io)),
            _ => Self::Moving(Turn::new(position, None, io)),
        }
    }
}
