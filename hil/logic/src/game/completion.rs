//! The second half of castling, en passant and promotion.

use super::Mode;
use crate::animation::{Animation, beacon};
use crate::chess::{Move, Position, Role, Square};
use crate::io::{Io, say};
use crate::light::{BLUE, GOLD, Picture, RED, WHITE};
use crate::{Millis, Rgbw};

/// The promotion selectors, on files a to d of the mover's back rank.
const SELECTORS: [(Role, Rgbw); 4] =
    [(Role::Queen, GOLD), (Role::Rook, RED), (Role::Bishop, BLUE), (Role::Knight, WHITE)];

#[derive(Debug)]
pub struct Completion {
    mv: Move,
    task: Task,
}

#[derive(Debug, Clone, Copy)]
enum Task {
    MoveRook(Move),
    RemovePawn(Square),
    ChoosePromotion,
    ClearSelector(Square, Rgbw),
}

pub enum Progress {
    Waiting,
    /// The piece is back where it came from.
    TakenBack,
    Done(Move),
}

impl Completion {
    /// What is left to do once the piece of `mv` has landed, if anything.
    pub fn of(mv: Move, position: &Position, mode: Mode, io: &mut Io) -> Option<Self> {
        io.playlist.clear();
        let task = if let Some(rook) = position.castling_rook(mv) {
            say!(io, "Castling: move the rook from {} to {}", rook.from, rook.to);
            Task::MoveRook(rook)
        } else if let Some(pawn) = position.passed_pawn(mv) {
            if !pawn.is_in(io.sensors.resting) {
                io.playlist.push(Animation::Flash { squares: pawn.bit(), colour: RED });
            }
            Task::RemovePawn(pawn)
        } else if position.promotes(mv) && matches!(mode, Mode::TwoPlayers) {
            Task::ChoosePromotion
        } else {
            return None;
        };
        Some(Self { mv, task })
    }

    pub fn follow(&mut self, position: &Position, io: &mut Io) -> Progress {
        let sensors = io.sensors;
        if self.mv.from.is_in(sensors.resting) {
            return Progress::TakenBack;
        }
        let done = match self.task {
            Task::MoveRook(rook) => rook.to.is_in(sensors.resting) && !rook.from.is_in(sensors.resting),
            Task::RemovePawn(pawn) => !pawn.is_in(sensors.resting),
            Task::ChoosePromotion => {
                let pressed = selectors(position).find(|(square, _)| square.is_in(sensors.placed));
                if let Some((square, (role, colour))) = pressed {
                    say!(io, "Promotion chosen: lift the piece off the selector");
                    self.mv.promotion = role;
                    self.task = Task::ClearSelector(square, colour);
                }
                false
            }
            // A piece that belongs on the selector may as well stay, and the opponent play on.
            Task::ClearSelector(square, _) => {
                let plays_on = sensors.lifted & position.side(!position.turn()) & !self.mv.to.bit() != 0;
                !square.is_in(sensors.resting) || (square.is_in(position.occupied()) && plays_on)
            }
        };
        if done { Progress::Done(self.mv) } else { Progress::Waiting }
    }

    pub fn picture(&self, position: &Position, now: Millis) -> Picture {
        let promoting = Picture::of(self.mv.to.bit(), GOLD);
        match self.task {
            Task::MoveRook(rook) => Picture::of(rook.from.bit() | rook.to.bit(), BLUE),
            Task::RemovePawn(pawn) => Picture::of(pawn.bit(), RED),
            Task::ChoosePromotion => {
                selectors(position).fold(promoting, |picture, (square, (_, colour))| picture.and(square.bit(), colour))
            }
            Task::ClearSelector(square, colour) if beacon(now) => promoting.and(square.bit(), colour),
            Task::ClearSelector(..) => promoting,
        }
    }
}

fn selectors(position: &Position) -> impl Iterator<Item = (Square, (Role, Rgbw))> {
    let rank = position.turn().back_rank();
    (0..).map(move |file| Square::new(file, rank)).zip(SELECTORS)
}
