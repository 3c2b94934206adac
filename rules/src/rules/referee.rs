//! A game as it is played: the rules, plus clocks, resignation, offers and claims.

use std::time::Duration;

use super::{Clocks, Game, Move, Outcome, Reason, Refusal, Roll, Rules, Setup, SetupError, Side, TimeControl, Topic};
use crate::spec::dice;

/// Dice Chess ends an untimed game when one turn lasts this long.
const DICE_TURN_CAP: Duration = Duration::from_secs(120);

#[derive(Debug, Clone)]
pub struct Referee {
    game: Game,
    rules: Box<dyn Rules>,
    control: TimeControl,
    clocks: Option<Clocks>,
    turn_time: Duration,
    offer: Option<Side>,
    /// An end that the players or the clock brought about. Unlike a draw by rule, it is final.
    declared: Option<Outcome>,
    ply: usize,
}

impl Referee {
    pub fn new(setup: &Setup, control: TimeControl) -> Result<Self, SetupError> {
        let clocks = match control {
            TimeControl::Unlimited => None,
            TimeControl::Bank { initial: time, .. } | TimeControl::PerMove(time) => Some(Clocks::new(time, time)),
        };
        Ok(Self {
            game: setup.game,
            rules: super::open(setup)?,
            control,
            clocks,
            turn_time: Duration::ZERO,
            offer: None,
            declared: None,
            ply: 0,
        })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn rules(&self) -> &(dyn Rules + 'static) {
        &*self.rules
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    pub fn clocks(&self) -> Option<Clocks> {
        self.clocks
    }

    /// The clause that a clock breaks if it is `off` by this much.
    pub fn clock_clause(&self, off: Duration) -> crate::spec::ClauseId {
        match (self.game, self.control) {
            (Game::Dice, TimeControl::PerMove(_)) => dice::CLOCK_PER_MOVE,
            (Game::Dice, control) if control.is_off_by_increment(off) => dice::CLOCK_FISCHER,
            _ => self.rules.clause(Topic::Clock),
        }
    }

    /// The moves played so far, passes included.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The side whose draw offer stands.
    pub fn offer(&self) -> Option<Side> {
        self.offer
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.rules.outcome())
    }

    /// The end that a resignation, an agreement, a claim or a clock brought about.
    pub fn declared(&self) -> Option<Outcome> {
        self.declared
    }

    /// How long until the side to move loses on time, if its time is running.
    pub fn time_to_flag(&self) -> Option<Duration> {
        if self.rules.awaits_roll() || self.outcome().is_some() {
            return None;
        }
        match self.clocks {
            Some(clocks) => Some(clocks.left(self.rules.turn())),
            None => (self.game == Game::Dice).then(|| DICE_TURN_CAP.saturating_sub(self.turn_time)),
        }
    }

    /// Lets time pass on the mover's clock, and ends the game if it runs out.
    pub fn wait(&mut self, time: Duration) {
        let Some(left) = self.time_to_flag() else { return };
        self.turn_time = self.turn_time.saturating_add(time);
        if let Some(clocks) = &mut self.clocks {
            clocks.set(self.rules.turn(), left.saturating_sub(time));
        }
        if time >= left {
            self.declare(self.rules.flag_fall());
        }
    }

    /// Plays a move. As [`Rules`] does, it plays on after a draw by rule; a server that ends the
    /// game there asks [`Self::ensure_in_play`] first.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        if self.declared.is_some() {
            self.ensure_in_play()?;
        }
        let mover = self.rules.turn();
        self.rules.play(mv)?;
        self.ply += 1;
        self.turn_time = Duration::ZERO;
        if self.offer.is_some_and(|side| side != mover || self.rules.outcome().is_some()) {
            self.offer = None;
        }
        match (&mut self.clocks, self.control) {
            (Some(clocks), TimeControl::PerMove(budget)) => clocks.set(mover, budget),
            (Some(clocks), TimeControl::Bank { increment, .. }) if mv != Move::PASS => {
                clocks.set(mover, clocks.left(mover).saturating_add(increment));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn roll(&mut self, roll: &Roll) -> Result<(), Refusal> {
        if self.declared.is_some() {
            self.ensure_in_play()?;
        }
        self.rules.roll(roll)
    }

    pub fn resign(&mut self, side: Side) -> Result<(), Refusal> {
        self.ensure_in_play()?;
        self.declare(Outcome::win(!side, Reason::Resignation));
        Ok(())
    }

    /// Offers a draw. An offer that already stands, from either side, stays as it is.
    pub fn offer_draw(&mut self, side: Side) -> Result<(), Refusal> {
        self.ensure_in_play()?;
        self.offer.get_or_insert(side);
        Ok(())
    }

    /// Accepts or declines the other side's offer.
    pub fn answer_draw(&mut self, side: Side, accept: bool) -> Result<(), Refusal> {
        self.ensure_in_play()?;
        if self.offer != Some(!side) {
            let clause = self.rules.clause(Topic::End(Reason::Agreement));
            return Err(Refusal::new(clause, format!("{} has not offered a draw", !side)));
        }
        self.offer = None;
        if accept {
            self.declare(Outcome::draw(Reason::Agreement));
        }
        Ok(())
    }

    /// Claims a draw for the side to move, now or after an `intended` move, which is never played.
    pub fn claim_draw(&mut self, intended: Option<Move>) -> Result<(), Refusal> {
        self.ensure_in_play()?;
        let claims = match intended {
            Some(mv) => self.rules.after(mv)?.claims(),
            None => self.rules.claims(),
        };
        let Some(claim) = claims.into_iter().min() else {
            let clause = self.rules.clause(Topic::End(Reason::Threefold));
            return Err(Refusal::new(clause, "there is no draw to claim"));
        };
        self.declare(Outcome::draw(claim.reason()));
        Ok(())
    }

    pub fn ensure_in_play(&self) -> Result<(), Refusal> {
        match self.outcome() {
            Some(outcome) => {
                Err(Refusal::new(self.rules.clause(Topic::GameOver), format!("the game is over: {outcome}")))
            }
            None => Ok(()),
        }
    }

    fn declare(&mut self, outcome: Outcome) {
        self.declared = Some(outcome);
        self.offer = None;
    }
}
