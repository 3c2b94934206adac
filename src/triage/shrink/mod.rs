//! The shortest scenario with the same divergence.

mod oracle;
mod route;

use self::oracle::Oracle;
use crate::error::Error;
use crate::finding::{Divergence, possible_ids};
use crate::input::{Secrets, excerpt};
use crate::rules::{Referee, TimeControl};
use crate::run::{Options, Reference, Status, Target, replay};
use crate::scenario::bot::BotStep;
use crate::scenario::{Action, Node, Scenario, Step, values};
use crate::spec::{self, Field};

pub struct Shrunk {
    pub scenario: Scenario,
    pub divergence: Divergence,
    /// If the original does not fail every time: how often it did, in how many runs.
    pub flaky: Option<(u32, u32)>,
}

impl Shrunk {
    pub fn flakiness(&self) -> Option<String> {
        self.flaky
            .map(|(failed, runs)| format!("flaky: it diverged in {failed} of {runs} runs ({}%)", failed * 100 / runs))
    }

    /// A scenario file, ready to commit.
    pub fn to_yaml(&self) -> String {
        let comment = self.flakiness().map(|rate| format!("# {rate}\n")).unwrap_or_default();
        format!("{comment}{}", self.scenario)
    }
}

/// Which of a scenario's divergences to keep.
#[derive(Debug, Clone, Copy)]
pub enum Wanted<'a> {
    /// The first failure, or else the first warning.
    First,
    /// One of this clause, or of the finding with this id.
    Named(&'a str),
    Like(&'a Divergence),
}

impl Wanted<'_> {
    fn is(self, found: &Divergence) -> bool {
        match self {
            Self::First => true,
            Self::Named(name) => found.clause.id == name || possible_ids(found).iter().any(|id| id == name),
            Self::Like(other) => found.repeats(other),
        }
    }
}

/// `None` if there is no such divergence, in many tries.
pub fn shrink(
    scenario: &Scenario,
    wanted: Wanted<'_>,
    target: &dyn Target,
    secrets: &Secrets,
    options: &Options,
) -> Result<Option<Shrunk>, Error> {
    let Some(mut oracle) = Oracle::new(scenario, wanted, target, options)? else { return Ok(None) };
    if scenario.is_for_bot() {
        remove_runs(&mut oracle)?;
        ask_for_fewer_moves(&mut oracle)?;
    } else {
        shorten_game(&mut oracle, target, options)?;
    }
    let mut shrunk = oracle.into_shrunk();
    secrets.redact(&mut shrunk.divergence.message);
    shrunk.scenario.name = excerpt(&shrunk.divergence.message, 100).replace('\n', " ");
    shrunk.scenario.covers = spec::clause(shrunk.divergence.clause.id).into_iter().collect();
    shrunk.scenario.steps.extend(right_value(&shrunk));
    Ok(Some(shrunk))
}

/// Makes each `bot-moves` step ask for one move, where that is enough.
fn ask_for_fewer_moves(oracle: &mut Oracle<'_>) -> Result<(), Error> {
    let Ok(one_move) = Step::new("bot-moves", Node::from_text(1), oracle.best().game()) else { return Ok(()) };
    for index in 0..oracle.best().steps.len() {
        let mut steps = oracle.best().steps.clone();
        if let Some(step) = steps.get_mut(index).filter(|step| matches!(step.action, Action::Bot(BotStep::Moves(2..))))
        {
            *step = one_move.clone();
            oracle.offer(oracle.best().with_steps(steps))?;
        }
    }
    Ok(())
}

fn shorten_game(oracle: &mut Oracle<'_>, target: &dyn Target, options: &Options) -> Result<(), Error> {
    oracle.offer(one_act_a_step(oracle.best(), options))?;
    loop {
        let size = oracle.size();
        if target.takes_setups() {
            start_later(oracle)?;
        }
        remove_runs(oracle)?;
        route::shorten(oracle)?;
        if target.takes_setups() {
            clear_the_board(oracle)?;
        }
        if oracle.size() >= size {
            break;
        }
    }
    let mut untimed = oracle.best().clone();
    untimed.control = TimeControl::Unlimited;
    oracle.offer(untimed).map(drop)
}

/// An `expect` that spells out what the target got wrong, for whoever reads the script later.
fn right_value(Shrunk { scenario, divergence, .. }: &Shrunk) -> Option<Step> {
    if scenario.is_for_bot() || scenario.steps.last().is_some_and(|step| step.key() == "expect") {
        return None;
    }
    let game = scenario.steps.iter().try_fold(scenario.referee().ok()?, route::after)?;
    let rules = game.rules();
    let entry = match divergence.field {
        Field::Legal if rules.legal().len() <= 40 => {
            ("legal", Node::from_list(rules.legal().iter().map(Node::from_text)))
        }
        Field::Check => ("check", Node::from_text(rules.in_check())),
        Field::Charge => ("charge", Node::from_list(rules.charge()?.map(Node::from_text))),
        Field::Claims => ("claims", Node::from_list(rules.claims().iter().map(|claim| Node::from_text(claim.name())))),
        Field::Outcome => ("outcome", Node::from_text(game.outcome().map_or("none", |outcome| outcome.reason.name()))),
        _ => ("fen", Node::from_text(rules.fen())),
    };
    Step::new("expect", Node::from_map([entry]), scenario.game()).ok()
}

/// Gives each move a step of its own, in wire notation, so that it still reads when others are gone.
/// Expectations go too, unless they are what fails: every step is compared with the reference anyway.
fn one_act_a_step(scenario: &Scenario, options: &Options) -> Scenario {
    let is_wrong = replay(scenario, &Reference, options).is_ok_and(|result| result.status == Status::Failed);
    let mut game = scenario.referee().ok();
    let mut steps = Vec::new();
    for (index, step) in scenario.steps.iter().enumerate() {
        let wire = |game: &Option<Referee>, text: &str| {
            game.as_ref()
                .and_then(|game| game.rules().read_move(text).ok())
                .map_or(text.to_owned(), |mv| mv.to_string())
        };
        match &step.action {
            Action::Play(line) => {
                for text in values::moves_of(line, scenario.game()) {
                    let single = Step::play(wire(&game, text));
                    game = game.and_then(|game| route::after(game, &single));
                    steps.push(single);
                }
            }
            Action::Reject { moves, .. } if !is_wrong => {
                steps.extend(moves.iter().map(|text| Step::reject(&[wire(&game, text)])))
            }
            Action::Expect(_) if index + 1 < scenario.steps.len() => {}
            _ => {
                game = game.and_then(|game| route::after(game, step));
                steps.push(step.clone());
            }
        }
    }
    scenario.with_steps(steps)
}

/// Hands the target the latest position from which the rest still diverges.
fn start_later(oracle: &mut Oracle<'_>) -> Result<(), Error> {
    let whole = oracle.best().clone();
    let mut game = whole.referee().ok();
    let mut setups = Vec::new();
    for step in &whole.steps {
        game = game.and_then(|game| route::after(game, step));
        setups.extend(game.as_ref().map(|game| game.rules().setup()));
    }
    // Every one of the last few, where repetitions begin, then ever longer strides.
    let mut kept = 0;
    while let Some(index) = setups.len().checked_sub(kept + 1) {
        let mut later = whole.with_steps(whole.steps[index + 1..].to_vec());
        later.setup = setups[index].clone();
        if oracle.offer(later)? {
            break;
        }
        kept += 1 + kept / 24;
    }
    Ok(())
}

/// Removes runs of steps, from half of them down to one.
fn remove_runs(oracle: &mut Oracle<'_>) -> Result<(), Error> {
    let without_rejects =
        oracle.best().steps.iter().rev().enumerate().filter(|(back, step)| *back == 0 || step.key() != "reject");
    let steps = without_rejects.map(|(_, step)| step.clone()).rev().collect();
    oracle.offer_if_smaller(oracle.best().with_steps(steps))?;
    for length in run_lengths(oracle.best().steps.len()) {
        let mut start = 0;
        while start + length <= oracle.best().steps.len() {
            let mut steps = oracle.best().steps.clone();
            steps.drain(start..start + length);
            if !oracle.offer_if_smaller(oracle.best().with_steps(steps))? {
                start += if length > 4 { length } else { 1 };
            }
        }
    }
    Ok(())
}

fn run_lengths(total: usize) -> impl Iterator<Item = usize> {
    (0..usize::BITS).rev().map(|power| 1 << power).filter(move |&length| length <= total)
}

/// Takes pieces off the board, one at a time.
fn clear_the_board(oracle: &mut Oracle<'_>) -> Result<(), Error> {
    // From the initial position a script suits every target, which is worth more than a bare board.
    if oracle.best().setup.fen.is_none() {
        return Ok(());
    }
    let mut tried = 0;
    while let Some(setup) = oracle.best().referee()?.rules().simpler().into_iter().nth(tried) {
        let mut simpler = oracle.best().clone();
        simpler.setup = setup;
        if !oracle.offer_if_smaller(simpler)? {
            tried += 1;
        }
    }
    Ok(())
}
