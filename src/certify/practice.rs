//! The certificate of a shogi practice app: the suite, then generated sessions.

use std::sync::Arc;

use crate::error::Error;
use crate::rules::{Game, Setup};
use crate::run::{Job, Options};
use crate::scenario::practice::{Difficulty, SideChoice};
use crate::scenario::{Node, Scenario, Step};
use crate::spec::Spec;
use crate::target::{self, Kind, TargetName};

const SESSIONS: usize = 18;
const CONTROLS: [&str; 4] = ["hint", "undo", "reload", "restart"];

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    if !matches!(name.kind(), Kind::Adapter(_) | Kind::Rules) {
        return Err(super::unsuited(Spec::ShogiPractice, name, "adapter=COMMAND, or rules for our own model"));
    }
    let subject = target::open(name, options)?;
    let mut jobs = super::suite(Spec::ShogiPractice.name(), &subject);
    let subjects = Arc::from([subject]);
    jobs.extend((0..options.games.unwrap_or(SESSIONS)).map(|number| {
        let random = options.rng(&format!("practice session {number}"));
        Job::scenario(move || Ok(session(number, random)), &subjects)
    }));
    Ok(jobs)
}

/// One game played straight through, and again with the study controls used at random: the
/// computer must answer alike. Sessions go round every level and side.
fn session(number: usize, mut random: fastrand::Rng) -> Scenario {
    let (level, side) = (Difficulty::NAMED[number % 3].0, SideChoice::NAMED[number / 3 % 3].0);
    let seed = random.u32(1..1_000_000).to_string();
    let open = Node::from_map(
        [("seed", seed.as_str()), ("side", side), ("level", level)].map(|(key, value)| (key, Node::from_text(value))),
    );
    let decide = |count: u32| ("decide", Node::from_text(count));

    let mut steps = vec![("practice", open.clone()), decide(40), ("practice", open)];
    for _ in 0..10 {
        steps.push(decide(random.u32(1..6)));
        steps.extend(
            random
                .choose_multiple(CONTROLS, 2)
                .into_iter()
                .take(random.usize(1..3))
                .map(|control| (control, Node::NULL)),
        );
    }
    let name = format!("Generated session {}: seed {seed}, {side}, {level}", number + 1);
    let steps = steps.into_iter().map(|(key, value)| Step::new(key, value, Game::Shogi).expect("a well-formed step"));
    Scenario::new(name, Setup::initial(Game::Shogi)).with_steps(steps.collect())
}
