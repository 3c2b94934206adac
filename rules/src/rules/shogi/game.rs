//! A game of shogi behind the interface that every game shares.

use super::notation::{NOTATION, from_usi};
use super::position::HAND;
use super::repetition::Repetitions;
use super::sfen::SfenError;
use super::{Color, Piece, Play, Position, Square, piece_name, usi};
use crate::rules::{
    Diagram, FenPart, Game, Move, Outcome, Reason, Refusal, Rules, Setup, SetupError, Side, SpecialMove, Topic,
};
use crate::spec::{ClauseId, shogi};

pub fn side(color: Color) -> Side {
    match color {
        Color::Black => Side::Black,
        Color::White => Side::White,
    }
}

#[derive(Debug, Clone)]
pub struct Shogi {
    position: Position,
    number: u32,
    repetitions: Repetitions,
    /// Where the last move ended.
    arrival: Option<Square>,
}

impl Shogi {
    pub fn open(sfen: &str) -> Result<Self, SetupError> {
        let (position, number) = Position::from_sfen(sfen)?;
        position.validate()?;
        let mut repetitions = Repetitions::default();
        repetitions.record(&position);
        Ok(Self { position, number, repetitions, arrival: None })
    }

    /// The spec rules on neither perpetual check nor a side that is out of moves but not in check,
    /// so whatever end an implementation gives to those is a matter for our rulings.
    fn end_clause(&self, reason: Reason) -> ClauseId {
        match reason {
            Reason::Resignation | Reason::Agreement => shogi::END_RESIGNATION,
            Reason::Timeout => shogi::CLOCK_FLAG,
            _ if self.position.is_checkmate() => shogi::END_CHECKMATE,
            _ if self.position.count_moves() == 0 => shogi::END_NO_MOVE,
            _ if self.repetitions.is_perpetual_check() => shogi::REPETITION_PERPETUAL_CHECK,
            // A win for a reason that we have no name for, such as a declaration of impasse.
            Reason::Checkmate if self.position.has_entered_king() && !self.in_check() => shogi::END_NO_OTHER,
            Reason::Checkmate | Reason::Stalemate | Reason::KingCaptured => shogi::END_CHECKMATE,
            Reason::Threefold | Reason::Fourfold | Reason::Fivefold => self.repetitions.clause(&self.position),
            _ if self.repetitions.board_has_recurred(&self.position) => self.repetitions.clause(&self.position),
            _ => shogi::END_NO_OTHER,
        }
    }
}

impl Rules for Shogi {
    fn turn(&self) -> Side {
        side(self.position.turn)
    }

    fn move_number(&self) -> u32 {
        self.number
    }

    fn fen(&self) -> String {
        self.position.sfen(self.number)
    }

    /// Any order of the hands and any move number will do: libraries differ, and the spec has neither.
    fn fen_differences(&self, fen: &str, last: Option<(&dyn Rules, Move)>) -> Vec<(FenPart, Refusal)> {
        let shown = Position::from_sfen(fen).map(|(shown, _)| shown);
        if shown.as_ref() == Ok(&self.position) {
            return Vec::new();
        }
        let last = last.and_then(|(before, mv)| Some((Position::from_sfen(&before.fen()).ok()?.0, from_usi(mv).ok()?)));
        match (shown, last) {
            (Ok(shown), last) => self.position.difference(&shown, last).into_iter().collect(),
            (Err(error @ SfenError::Hands(_)), Some((before, play))) => {
                vec![(FenPart::Hands, Refusal::new(before.hand_clause(play), error.to_string()))]
            }
            (Err(error), _) => vec![(FenPart::Syntax, Refusal::new(shogi::SETUP_SFEN, error.to_string()))],
        }
    }

    fn legal(&self) -> Vec<Move> {
        self.position.legal().into_iter().map(usi).collect()
    }

    fn in_check(&self) -> bool {
        self.position.in_check()
    }

    fn check_clause(&self) -> ClauseId {
        let checkers = self.position.checkers(self.position.turn);
        match self.arrival {
            Some(square) if !checkers.is_empty() && !checkers.has(square) => shogi::CHECK_DISCOVERED,
            _ => shogi::CHECK_ATTACK,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.position.count_moves() == 0 {
            return Some(Outcome::win(
                !self.turn(),
                if self.in_check() { Reason::Checkmate } else { Reason::Stalemate },
            ));
        }
        self.repetitions.is_draw().then(|| Outcome::draw(Reason::Fourfold))
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        self.position.read_move(text).map(usi)
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        let play = from_usi(mv)?;
        self.position.judge(play)?;
        self.position = self.position.after(play);
        self.number = self.number.saturating_add(1);
        self.repetitions.record(&self.position);
        self.arrival = Some(play.to());
        Ok(())
    }

    fn notation(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn clauses_of(&self, mv: Move) -> Vec<ClauseId> {
        let judged = from_usi(mv).and_then(|play| self.position.judge(play).map(|()| play));
        judged.map_or_else(|refusal| vec![refusal.clause], |play| self.position.clauses_of(play))
    }

    fn near_misses(&self) -> Vec<Move> {
        self.position.near_misses().into_iter().map(usi).collect()
    }

    fn clause(&self, topic: Topic) -> ClauseId {
        match topic {
            Topic::Setup => shogi::SETUP_SFEN,
            Topic::Notation => NOTATION,
            Topic::Turn => shogi::TURN_ORDER,
            Topic::Unchanged => shogi::MOVE_REFUSED,
            Topic::GameOver => shogi::END_FINAL,
            Topic::Clock => shogi::CLOCK_MOVER,
            Topic::End(reason) => self.end_clause(reason),
        }
    }

    fn plain_clause(&self, topic: Topic) -> ClauseId {
        match self.clause(topic) {
            shogi::REPETITION_HANDS | shogi::REPETITION_TURN | shogi::REPETITION_PERPETUAL_CHECK => {
                shogi::REPETITION_FOURFOLD
            }
            clause => clause,
        }
    }

    fn special_move(&self, mv: Move) -> Option<SpecialMove> {
        match from_usi(mv).ok().filter(|&play| self.position.judge(play).is_ok())? {
            Play::Drop { piece, .. } => {
                Some(SpecialMove { clause: shogi::DROP_FROM_HAND, variant: Some(piece_name(piece)) })
            }
            Play::BoardMove { promotion, .. } => {
                promotion.then_some(SpecialMove { clause: shogi::PROMOTION_ZONE, variant: None })
            }
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        self.position.perft(depth)
    }

    fn setup(&self) -> Setup {
        Setup::at(Game::Shogi, self.fen())
    }

    fn simpler(&self) -> Vec<Setup> {
        let mut simpler = Vec::new();
        let mut without = |change: &dyn Fn(&mut Position)| {
            let mut position = self.position.clone();
            change(&mut position);
            if position != self.position {
                simpler.push(Setup::at(Game::Shogi, position.sfen(1)));
            }
        };
        for (color, piece) in Color::ALL.into_iter().flat_map(|color| HAND.map(|piece| (color, piece))) {
            without(&|position| position.hands[color as usize][piece as usize] /= 2);
        }
        for (square, ..) in self.position.pieces().filter(|&(.., piece)| piece != Piece::King) {
            without(&|position| _ = position.take(square));
        }
        simpler
    }

    fn diagram(&self) -> Diagram {
        let hand = |color| Some(self.position.hand_text(color)).filter(|hand| !hand.is_empty()).unwrap_or("-".into());
        let aside = format!("in hand: black {}, white {}", hand(Color::Black), hand(Color::White));
        Diagram { aside, ..Diagram::of_fen(&self.fen()).unwrap_or_default() }
    }
}
