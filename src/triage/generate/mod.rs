//! Seeded games, steered toward the clauses that have been exercised least.
//!
//! Plain random play almost never meets a pinned en passant or a pawn-drop mate. So most games are
//! short and start from a position composed for some rule, and every move is chosen for its rarity.

mod board;
mod compose;
mod draft;
mod fumble;
mod laps;
mod line;
mod rarity;
mod themes;

use std::time::Duration;

use fastrand::Rng;

use self::board::{BoardGame, Tries};
use self::line::Line;
use self::rarity::Rarity;
use crate::input::InputError;
use crate::rules::{self, DiceRevision, Game, Move, Setup, TimeControl};
use crate::run::{Options, Status, Target, replay};
use crate::scenario::{Family, Scenario, Step};

/// How many composed positions compete to start one game.
const AUDITIONS: usize = 12;

/// What a target can be asked to do.
#[derive(Debug, Clone, Copy)]
pub struct Reach {
    setups: bool,
    /// Clocks that we can move.
    clocks: bool,
    gestures: bool,
    /// A pawn can become nothing else, as against a board's AI.
    only_queens: bool,
}

impl Reach {
    pub fn of(game: Game, target: &dyn Target, options: &Options) -> Self {
        Self {
            setups: target.takes_setups() && !declines_setups(game, target, options),
            clocks: target.is_reference() || (target.understands(Family::Wire) && !target.waits()),
            gestures: target.understands(Family::Board),
            only_queens: false,
        }
    }
}

/// An adapter may offer only the initial position, and says so only when it is asked.
fn declines_setups(game: Game, target: &dyn Target, options: &Options) -> bool {
    let trial = || {
        let initial = rules::open(&Setup::initial(game)).ok()?;
        let later = initial.after(*initial.legal().first()?).ok()?;
        let reply = Step::play(later.legal().first()?);
        replay(&Scenario::new("trial", later.setup()).with_steps(vec![reply]), target, options).ok()
    };
    trial().is_some_and(|result| result.status == Status::Skipped)
}

pub struct Generator {
    game: Game,
    revision: DiceRevision,
    reach: Reach,
    rng: Rng,
    rarity: Rarity,
    tries: Tries,
    /// A position from an earlier game, to be loaded as FEN this time.
    reached: Option<Setup>,
}

impl Generator {
    /// For the batch that starts with game `first`.
    pub fn new(game: Game, reach: Reach, options: &Options, first: usize) -> Self {
        let rng = options.rng(&format!("{game} games from {first}"));
        Self {
            game,
            revision: options.revision,
            reach,
            rng,
            rarity: Rarity::default(),
            tries: Tries::default(),
            reached: None,
        }
    }

    /// The name of game `number`. It ends so that a filter for game 1 does not select game 10.
    pub fn name(number: usize) -> String {
        format!("generated game ({number})")
    }

    pub fn scenario(&mut self, number: usize) -> Result<Scenario, InputError> {
        if self.reach.gestures && self.game == Game::Chess {
            let game =
                BoardGame { reach: self.reach, rng: &mut self.rng, rarity: &mut self.rarity, tries: &mut self.tries };
            return Ok(game.scenario(Self::name(number), number.is_multiple_of(2)));
        }
        let from_start = !self.reach.setups || self.rng.u8(..20) == 0;
        let (setup, lead) = if from_start { None } else { self.setup() }.unwrap_or((self.initial(), None));
        let mut scenario = Scenario::new(Self::name(number), setup);
        if self.reach.clocks && self.game != Game::Shogi && self.rng.bool() {
            scenario.control = self.control();
        }
        let mut line = Line::new(scenario.referee()?, self.reach, &mut self.rng, &mut self.rarity);
        let led = lead.is_some_and(|mv| line.open_with(mv));
        match (from_start, line.rng.u8(..10)) {
            // Dice Chess has no repetition, and a turn is as long as several moves.
            (false, _) if self.game == Game::Dice => line.play(1..8),
            (false, 0..=2) if led => line.play_then_repeat(0..1),
            (true, 0..=1) if self.game != Game::Dice => line.play_then_repeat(0..30),
            (true, _) => line.play(20..160),
            (false, 0) => line.play_then_repeat(0..3),
            (false, 1) => line.return_then_repeat(),
            (false, 2) => line.play(8..24),
            (false, _) => line.play(1..5),
        }
        (scenario.steps, self.reached) = line.finish();
        Ok(scenario)
    }

    fn initial(&self) -> Setup {
        Setup { revision: self.revision, ..Setup::initial(self.game) }
    }

    /// A position reached earlier, or the rarest of a few composed on one theme.
    fn setup(&mut self) -> Option<(Setup, Option<Move>)> {
        if self.rng.u8(..8) == 0 && self.reached.is_some() {
            return self.reached.take().map(|setup| (setup, None));
        }
        let theme = themes::choose(self.game, &mut self.rng);
        let mut best: Option<(f32, (Setup, Option<Move>))> = None;
        let mut auditioned = 0;
        // A finished game is worth loading now and then, but leaves nothing to play.
        let may_be_over = self.game != Game::Dice && self.rng.u8(..12) == 0;
        for _ in 0..AUDITIONS * 8 {
            let (mut setup, lead) = compose::position(self.game, theme, &mut self.rng);
            setup.revision = self.revision;
            let Ok(rules) = rules::open(&setup) else { continue };
            // Any library may assume that a set-up could have been reached, which is hard to know of a check.
            if rules.in_check() && self.game != Game::Shogi {
                continue;
            }
            if rules.outcome().is_some() && !may_be_over {
                continue;
            }
            let led = lead.and_then(|mv| rules.after(mv).ok());
            let score = self.rarity.of_position(led.as_deref().unwrap_or(&*rules), &mut self.rng);
            if best.as_ref().is_none_or(|best| score > best.0) {
                best = Some((score, (setup, lead)));
            }
            auditioned += 1;
            if auditioned == AUDITIONS || rules.awaits_roll() {
                break;
            }
        }
        best.map(|best| best.1)
    }

    /// The wizard API has only sudden death, at these minutes.
    fn control(&mut self) -> TimeControl {
        let minutes = Duration::from_secs(60 * [3, 5, 10, 15][self.rng.usize(..4)]);
        match self.rng.u8(..3) {
            0 if self.game == Game::Dice => TimeControl::Bank { initial: minutes, increment: Duration::from_secs(3) },
            1 if self.game == Game::Dice => TimeControl::PerMove(Duration::from_secs(30)),
            _ => TimeControl::sudden_death(minutes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Reference;
    use crate::scenario::Document;

    fn generate(game: Game, seed: u64) -> Vec<String> {
        let options = Options { seed, ..Options::default() };
        let mut generator = Generator::new(game, Reach::of(game, &Reference, &options), &options, 1);
        (1..=8).map(|number| generator.scenario(number).unwrap().to_string()).collect()
    }

    #[test]
    fn games_depend_on_the_seed_alone_and_replay_from_their_text() {
        for game in Game::ALL {
            let games = generate(game, 7);
            assert_eq!(games, generate(game, 7));
            assert_ne!(games, generate(game, 8));
            for text in games {
                let scenario = Scenario::read(Document::new("generated.yaml", &text)).unwrap();
                assert_ne!(
                    replay(&scenario, &Reference, &Options::default()).unwrap().status,
                    Status::Failed,
                    "{text}"
                );
            }
        }
    }
}
