//! How a case's game comes about, as its header says.

use std::collections::VecDeque;

use crate::conformance::bot::Difficulty;
use crate::protocols::lichess::mock::{Kind, Offer, Service, Terms, Timing, User, Variant, usual_offers};
use crate::rules::{Side, TimeControl};
use crate::scenario::{Node, Problem, Scenario, values};
use crate::spec::lichess_api::*;

const TOURNAMENT: &str = "Arena123";

/// A game that is running by the time that the bot starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Running {
    Friendly,
    AgainstAi,
    InTournament,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Probes {
    Variants,
    Unusual,
    /// A usual game, which is over before the bot has opened its stream.
    Aborted,
}

pub struct GameSetup {
    side: Side,
    fen: Option<String>,
    timing: Option<Timing>,
    running: Option<Running>,
    /// Played before the bot starts.
    moves: Node,
    castles_onto_rook: bool,
    probes: Option<Probes>,
}

impl GameSetup {
    pub fn read(scenario: &Scenario) -> Result<Self, Problem> {
        let settings = scenario.mock.fields(&["side", "time", "running", "moves", "castling", "first-challenges"])?;
        let times = [("correspondence", Timing::Days(2)), ("unlimited", Timing::Unlimited)];
        let games =
            [("friendly", Running::Friendly), ("ai", Running::AgainstAi), ("tournament", Running::InTournament)];
        let probes = [("variants", Probes::Variants), ("unusual", Probes::Unusual), ("aborted", Probes::Aborted)];
        let seconds = |time: std::time::Duration| u32::try_from(time.as_secs()).unwrap_or(u32::MAX);
        let clock = match scenario.control {
            TimeControl::Unlimited => None,
            TimeControl::Bank { initial, increment } => {
                Some(Timing::Clock { limit: seconds(initial), increment: seconds(increment) })
            }
            TimeControl::PerMove(_) => {
                return Err(scenario.opening.problem("Lichess has no clock with a budget for each move"));
            }
        };
        let moves = settings.get("moves").cloned().unwrap_or(Node::NULL);
        let first = scenario.referee().map_or(Side::White, |game| game.rules().turn());
        let waits = scenario.opponent_opens() || scenario.starts_at_initial_position();
        Ok(Self {
            side: settings.read("side", values::side)?.unwrap_or(if waits { !first } else { first }),
            fen: scenario.setup.fen.clone().filter(|_| !scenario.starts_at_initial_position()),
            timing: settings.read("time", |node| node.choice("time", &times))?.or(clock),
            running: settings
                .read("running", |node| node.choice("game", &games))?
                .or((!moves.is_null()).then_some(Running::Friendly)),
            castles_onto_rook: settings
                .read("castling", |node| node.choice("castling", &[("king", false), ("rook", true)]))?
                == Some(true),
            probes: settings.read("first-challenges", |node| node.choice("kind", &probes))?,
            moves,
        })
    }

    /// The challenges that the house makes, until one is accepted.
    pub fn offers(&self) -> VecDeque<Offer> {
        let adapted = |offer: Offer| {
            let terms = Terms { timing: self.timing.unwrap_or(offer.terms.timing), ..offer.terms };
            let terms = self.fen.iter().fold(terms, |terms, fen| terms.starting_at(fen));
            Offer { terms, side: Some(self.side), ..offer }
        };
        usual_offers().map(adapted).collect()
    }

    fn probes(&self) -> Vec<Offer> {
        let usual = || usual_offers().map(|offer| Offer { is_probe: true, ..offer });
        let like = |change: &dyn Fn(Offer) -> Offer| usual().take(1).map(change).collect::<Vec<_>>();
        let timed = |timing| like(&|offer| Offer { terms: Terms::casual(timing), ..offer });
        match self.probes {
            None => Vec::new(),
            Some(Probes::Aborted) => usual().take(2).collect(),
            Some(Probes::Variants) => {
                let of = |variant| like(&|offer| Offer { terms: Terms { variant, ..offer.terms }, ..offer });
                Variant::OTHERS.into_iter().flat_map(of).collect()
            }
            Some(Probes::Unusual) => [
                timed(Timing::Days(3)),
                timed(Timing::Unlimited),
                timed(Timing::Clock { limit: 0, increment: 1 }),
                like(&|offer| Offer { terms: offer.terms.starting_at("4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"), ..offer }),
                like(&|offer| Offer { from: Kind::Bot, is_rematch: true, ..offer }),
            ]
            .concat(),
        }
    }

    /// Plans the house's challenges to `bot`, or starts its game.
    pub fn stage(&self, service: &mut Service, bot: &User) -> Result<(), Problem> {
        let (Some(running), Some(offer)) = (self.running, self.offers().pop_front()) else {
            let offers = self.probes().into_iter().chain(self.offers());
            service
                .accounts
                .values_mut()
                .next()
                .into_iter()
                .for_each(|account| account.offers = offers.clone().collect());
            return Ok(());
        };
        let mut players =
            [bot.clone(), User::of_house(if running == Running::AgainstAi { Kind::Ai(3) } else { Kind::Human })];
        players.rotate_left(self.side.index());
        let (id, is_rated) = (service.new_id(), running == Running::InTournament);
        let game = service.new_game(id, players, Terms { is_rated, ..offer.terms });
        let mut game = game.map_err(|denial| self.moves.problem(denial.to_string()))?;
        game.tournament = is_rated.then_some(TOURNAMENT);
        game.castles_onto_rook |= self.castles_onto_rook;
        for text in self.moves.text().unwrap_or_default().split_whitespace() {
            let mv =
                game.rules.read_move(text).map_err(|refusal| self.moves.problem(format!("`{text}`: {refusal}")))?;
            game.play(game.rules.turn(), mv.as_str(), false)
                .map_err(|denial| self.moves.problem(denial.to_string()))?;
        }
        service.start_game(game);
        Ok(())
    }

    /// What all this puts to the test.
    pub fn difficulties(&self) -> impl Iterator<Item = Difficulty> {
        let (injected, in_position) = (Difficulty::injected, Difficulty::in_position);
        let probes = self.probes.map(|probes| match probes {
            Probes::Aborted => injected(CLIENT_NEXT_GAME, "after a game that was aborted at once"),
            Probes::Variants | Probes::Unusual => injected(CLIENT_CHALLENGES, "after unusual challenges"),
        });
        let candidates = [
            (self.running.is_some(), in_position(CLIENT_RESUME, "in a game that was already running")),
            (self.running == Some(Running::AgainstAi), in_position(CLIENT_OPTIONAL_FIELDS, "against the AI")),
            (self.running == Some(Running::InTournament), in_position(CLIENT_OPTIONAL_FIELDS, "in a tournament")),
            (self.fen.is_some(), in_position(CLIENT_POSITION, "in a game from a position")),
            (
                self.timing.is_some_and(|timing| !timing.is_real_time()),
                in_position(CLIENT_NO_CLOCK, "in a game without a clock"),
            ),
        ];
        probes
            .into_iter()
            .chain(candidates.into_iter().filter_map(|(applies, difficulty)| applies.then_some(difficulty)))
    }
}
