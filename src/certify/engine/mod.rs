//! The certificate of a UCI or USI engine: the protocol, its search, then the suite and generated games.

mod long_game;
mod positions;
mod protocol;
mod search;

use std::sync::Arc;

use crate::error::Error;
use crate::finding::{Evidence, Stop};
use crate::process::CommandLine;
use crate::run::{Job, Options, Subject};
use crate::spec::{ClauseId, Field};
use crate::target::TargetName;
use crate::target::engine::{self, Dialogue, Method, Processes, Protocol, Searcher};

/// What the trials at the start found out about the engine.
#[derive(Clone, Copy)]
struct Abilities {
    method: Method,
    searcher: Searcher,
}

/// Each has a process of its own, so that none depends on what ran before it.
type Case = fn(&mut Dialogue<'_>, Abilities, &mut Evidence) -> Result<(), Stop>;

pub fn plan(
    protocol: &'static Protocol,
    command: &CommandLine,
    name: &TargetName,
    options: &Options,
) -> Result<Vec<Job>, Error> {
    let engine = engine::start(protocol, command, options)?;
    let searcher = match engine.method {
        Method::Search(searcher) => searcher,
        Method::Count(_) => Searcher::find(&Processes::start(protocol, command, options)?)
            .map_err(|stop| engine::unreachable(protocol, stop))?,
    };
    let abilities = Abilities { method: engine.method, searcher };

    let it = &protocol.clauses;
    let cases: [(&str, &[ClauseId], Case); 11] = [
        ("the handshake", &[it.id, it.ready], protocol::handshake),
        ("each form of go", &[it.bestmove, it.info], protocol::limited_searches),
        ("an infinite search", &[it.stop, it.infinite, it.ready_in_search], protocol::infinite_search),
        ("commands to ignore", &[it.unknown], protocol::commands_to_ignore),
        ("white space", &[it.white_space], protocol::white_space),
        ("quit", &[it.quit], protocol::quit),
        ("a long game", &[it.long_game], long_game::follow),
        ("legal best moves", &[it.legal], search::legal_moves),
        ("the only move", &[it.only_move], search::only_moves),
        ("mate in one", &[it.mate], search::mates),
        ("games that are over", &[it.game_over], search::finished_games),
    ];
    let job = |(title, covers, case): (&str, &[ClauseId], Case)| {
        let (command, options) = (command.clone(), options.clone());
        Job::case(format!("Engine: {title}"), name.as_str(), covers, move |evidence| {
            let processes = Processes::start(protocol, &command, &options)?;
            case(&mut processes.open()?, abilities, evidence)
        })
    };
    let mut jobs: Vec<Job> = cases.into_iter().map(job).collect();

    // A search shows one move where a count shows them all, and takes longer.
    let games = options.games.unwrap_or(match engine.method {
        Method::Count(_) => 1000,
        Method::Search(searcher) if searcher.takes_depth => 100,
        Method::Search(_) => 10,
    });
    let subject = Subject { name: Arc::from(name.as_str()), target: engine };
    jobs.extend(super::suite(protocol.game.name(), &subject));
    jobs.extend(super::rules::generated(protocol.game, &subject, games));
    Ok(jobs)
}

/// Files a crash or a hang under the clause that was being tested. `when` says what had been sent.
fn under(clause: ClauseId, when: &str) -> impl FnOnce(Stop) -> Stop {
    move |mut stop| {
        if let Stop::Diverged(fault) = &mut stop {
            (fault.clause, fault.level) = (clause, clause.level);
            fault.message = format!("{when}, {}", fault.message);
            // An engine that lacks a command does not answer it, and `--lacks` can say so.
            if fault.timed_out {
                fault.field = Field::Wire;
            }
        }
        stop
    }
}
