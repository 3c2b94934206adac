//! The cases for a server.

mod built_in;
mod follow;
mod guest;
mod play;
mod probe;
mod seats;
mod site;
mod submit;

use probe::Probe;

use super::replay::start_mock;
use crate::conformance::Cases;
use crate::conformance::Venue;
use crate::finding::{Evidence, Stop};
use crate::http::{Time, Transcript};
use crate::protocols::robokade::mock::Lobby;
use crate::rules::Game;
use crate::run::{Job, Options};
use crate::spec::{ClauseId, Spec};

type Check = fn(&mut Probe) -> Result<(), Stop>;

/// A title, the clauses covered as the starts of their ids after `robokade.`, and the check.
type Case = (&'static str, &'static [&'static str], Check);

const MATCH: &[&str] = &[
    "update.turn",
    "update.legal",
    "update.untrusted",
    "update.position",
    "update.result",
    "update.after-over",
    "act.listed",
    "replay.",
];
const JOINING: &[&str] =
    &["join.seat", "join.tag", "join.role", "join.bad-name", "join.code-", "join.rejoin", "join.one-seat"];

/// Each takes its seats from the control route.
#[rustfmt::skip]
const SEATED: &[Case] = &[
    ("A chess match against a bot", MATCH, |probe| seats::whole_match(probe, Game::Chess, "agent,bot:easy")),
    ("A shogi match from the second seat", MATCH, |probe| seats::whole_match(probe, Game::Shogi, "bot:easy,agent")),
    ("An opponent's seat", &["role.opponent-chat"], seats::opponent),
    ("A coach's seat", &["role.coach-"], seats::coach),
    ("Names, codes and tags", JOINING, seats::joining),
    ("Joining without a name", &["join.client-name"], seats::client_name),
    ("A move before Accept", &["join.accept"], seats::unaccepted),
    ("Illegal and malformed actions", &["act.illegal", "act.exact", "act.unchanged"], seats::refusals),
    ("A second move without a wait", &["act.wait-update"], seats::second_move),
    ("A move out of turn", &["act.turn"], seats::out_of_turn),
    ("Talking and leaving", &["role.play-chat", "end."], seats::leaving),
];

#[rustfmt::skip]
const UNSEATED: &[Case] = &[
    ("The tools", &["mcp.", "join.unknown-code"], seats::tools),
    ("A connector that is full or off", &["join.unavailable"], built_in::unavailable),
    ("Quick match", &["quick."], built_in::quick_match),
    ("The play page", &["page."], site::page),
    ("The list of games", &["list.games"], site::games),
    ("The Quick match list", &["list.queue"], site::queue),
    ("Feedback", &["feedback."], site::feedback),
    ("Submitting without a token", &["submit.token"], submit::without_token),
    ("A submission's life", &["submit.status", "submit.supersede", "submit.withdraw", "submit.limit"], submit::life_cycle),
    ("Unsound submissions", &["submit.scan", "submit.files", "submit.screenshots"], submit::unsound_games),
    ("Media uploads", &["media."], submit::uploads),
];

pub fn plan(name: &str, venue: Venue, options: &Options) -> Vec<Job> {
    let mut cases = Cases::new(name, &venue);
    if options.seat_codes.is_empty() {
        let title = "A wait with nothing to tell";
        cases.add_slow(title, &clauses(&["update.wait-limit"]), probed(&venue, options.rng(title), seats::idle_wait));
    }
    for (number, code) in (1..).zip(options.seat_codes.clone()) {
        let title = format!("Seat code {number}");
        let check = move |probe: &mut Probe| seats::given_code(probe, &code);
        cases.add(
            &title,
            &clauses(&["join.", "update.", "act.", "role.", "end."]),
            probed(&venue, options.rng(&title), check),
        );
    }
    let seated = if options.seat_codes.is_empty() { SEATED } else { &[] };
    for &(title, covers, check) in seated.iter().chain(UNSEATED) {
        cases.add(title, &clauses(covers), probed(&venue, options.rng(title), check));
    }
    cases.into_jobs()
}

fn clauses(starts: &[&str]) -> Vec<ClauseId> {
    let ids = Spec::Robokade.clauses().iter().copied();
    ids.filter(|clause| starts.iter().any(|start| clause.id.trim_start_matches("robokade.").starts_with(start)))
        .collect()
}

/// Runs `check` against the outside server, or against a mock of its own.
fn probed<C: Fn(&mut Probe) -> Result<(), Stop> + Send + Sync + 'static>(
    venue: &Venue,
    rng: fastrand::Rng,
    check: C,
) -> impl Fn(&mut Evidence, &Transcript) -> Result<(), Stop> + Send + Sync + use<C> {
    let venue = venue.clone();
    move |evidence, transcript| {
        let mut rng = rng.clone();
        let (client, lobby, _mock) = match &venue.outside {
            Some(client) => (client.clone(), None, None),
            None => {
                let lobby = Lobby::new(Time::real(), rng.u64(..));
                let (server, client) = start_mock(&lobby, &venue)?;
                (client, Some(lobby), Some(server))
            }
        };
        check(&mut Probe { client: client.recorded_in(transcript), evidence, transcript, lobby, rng })
    }
}
