//! The promotion selector of Human vs Human.

use cozy_chess::{BitBoard, File, Square};

use super::position::back_rank;
use super::signals::is_turn_signal;
use super::{ANIMATION, Fault, GLANCE, Judge, Made, Moment, Phase, REACTION, Record, STILLNESS, ending};
use crate::finding::{Severity, Stop};
use crate::scenario::board::{Colour, Picture};
use crate::spec::openchess;

const SELECTORS: [(File, Colour, char); 4] = [
    (File::A, Colour::Gold, 'q'),
    (File::B, Colour::Red, 'r'),
    (File::C, Colour::Blue, 'b'),
    (File::D, Colour::White, 'n'),
];

impl Judge {
    fn selectors(&self) -> [(Square, Colour, char); 4] {
        SELECTORS.map(|(file, colour, piece)| (Square::new(file, back_rank(self.position.turn())), colour, piece))
    }

    pub(super) fn selector_for(&self, piece: char) -> Option<Square> {
        self.selectors().into_iter().find(|selector| selector.2 == piece).map(|selector| selector.0)
    }

    pub(super) fn selector_lights(&self) -> Picture {
        self.selectors()
            .into_iter()
            .fold(Picture::default(), |picture, (square, colour, _)| picture.with(square, colour))
    }

    /// The pawn has been placed on the last rank.
    pub(super) fn judge_selectors(&mut self, made: Made) -> Result<(), Stop> {
        let (lights, to) = (self.selector_lights(), made.ply.to);
        let fits = |picture: &Picture| lights.matches(&picture.within(!to.bitboard()));
        let actual = self.await_picture(ANIMATION, fits)?;
        let (record, expected) = (self.hand.record(), lights.with(to, Colour::Gold));
        let fault = || Fault::picture("the promotion selectors", expected, actual);
        if actual == self.gesture.1 {
            return Err(fault().fatal_as(made.stake));
        }
        if is_turn_signal(record, !self.position.turn()) || actual.lit().is_disjoint(lights.lit()) {
            return Err(fault().kind("no choice is offered").fatal(openchess::PROMOTION_SELECTORS));
        }
        self.verdicts.check(openchess::PROMOTION_SELECTORS, fits(&actual), || {
            Fault::picture("the promotion selectors", lights, actual.within(!to.bitboard())).showing(expected, actual)
        });
        let golden = record.since(made.placed).shows(|shot| shot.singles_out(to, Colour::Gold));
        self.verdicts.check(openchess::PROMOTION_GOLD, golden, || {
            Fault::lights(format!("{to}, where the pawn promotes, was never singled out in gold"), expected, actual)
        });
        self.phase = Phase::Promoting { made, choice: None };
        self.hand.pause()
    }

    pub(super) fn while_promoting(
        &mut self,
        square: Square,
        placed: bool,
        made: Made,
        choice: Option<(Square, Moment)>,
    ) -> Result<(), Stop> {
        let selector = self.selectors().into_iter().find(|selector| selector.0 == square);
        match (choice, selector) {
            (None, Some((.., piece))) if placed => {
                let ply = self.position.between(made.ply.from, made.ply.to, piece).unwrap_or(made.ply);
                self.judge_prompt(square, Made { ply, ..made })
            }
            (Some((chosen, _)), _) if chosen == square && !placed => self.after_the_selector(made),
            _ => self.hand.pause(),
        }
    }

    /// Whether the board has moved on from `made`, to the next turn or to the end of the game.
    fn has_moved_on(&self, made: Made) -> impl Fn(&Record) -> bool + use<> {
        let (next, since) = (!self.position.turn(), self.gesture.0);
        move |record| {
            is_turn_signal(record, next)
                || ending::result_line(record, made.placed).is_some()
                || record.since(since).has_fireworks()
                || record.since(since).shows(|shot| shot.singles_out(made.ply.to, Colour::Green))
        }
    }

    fn judge_prompt(&mut self, square: Square, made: Made) -> Result<(), Stop> {
        let (since, before) = self.gesture;
        let prompted = self.hand.wait_until(REACTION, |record| {
            record.lines(since).next().is_some() || record.since(since).shows(|shot| shot.picture != before)
        })?;
        self.verdicts.check_if_alive(openchess::PROMOTION_PROMPT, prompted, || {
            let message = format!("no light and no line asked for the piece on {square} to be lifted off");
            Fault::lights(message, Picture::of(square, Colour::Any), before)
        });
        self.hand.pause()?;
        self.phase = Phase::Promoting { made, choice: Some((square, since)) };
        // A piece that belongs on its selector has nowhere to go, so a board may leave it there.
        if self.position.occupied().has(square) && self.hand.wait_until(STILLNESS, self.has_moved_on(made))? {
            return self.conclude(made);
        }
        Ok(())
    }

    fn after_the_selector(&mut self, made: Made) -> Result<(), Stop> {
        let next = self.position.after(made.ply).occupied();
        let selectors = self.selector_lights().lit();
        let (crowd, borrowed) = (selectors & self.hand.sensed(), next - self.hand.sensed());
        let moved_on = self.hand.wait_until(REACTION, self.has_moved_on(made))?;
        // A board may also be waiting for a borrowed piece, so the crowd is cleared only after that.
        if !moved_on && !crowd.is_empty() && !self.moves_on_with(borrowed, made)? {
            let actual = self.hand.record().picture();
            if self.moves_on_with(crowd, made)? {
                let message = "the promotion went on only when all four selector squares were empty at once";
                let fault = Fault::lights(message, Picture::of(made.ply.to, Colour::Green), actual);
                self.verdicts.breach(openchess::PROMOTION_CROWDED, fault.severity(Severity::Fatal));
            }
        } else if !crowd.is_empty() {
            self.verdicts.held(openchess::PROMOTION_CROWDED);
        }
        self.phase = Phase::Completing(made);
        self.while_completing(made)
    }

    /// Whether the board moves on while `squares` are the other way: empty if filled, filled if empty.
    fn moves_on_with(&mut self, squares: BitBoard, made: Made) -> Result<bool, Stop> {
        let pieces = self.hand.pieces();
        self.hand.arrange(pieces ^ squares)?;
        let moved_on = self.hand.wait_until(REACTION, self.has_moved_on(made))?;
        self.hand.arrange(pieces)?;
        self.hand.wait(GLANCE)?;
        Ok(moved_on)
    }
}
