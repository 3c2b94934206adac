//! The cases that certify a Dice Chess bot, whether it polls, streams or answers by webhook.

mod blame;
mod forgery;
mod head_start;
mod judge;
mod opponent;
mod ordeals;
mod sights;
mod table;

use std::time::Duration;

use crate::conformance::bot::{Case, Suite};
use crate::finding::Stop;
use crate::http::Fault;
use crate::protocols::dice::mock::{Revision, Staging};
use crate::spec::{ClauseId, dice_api};
use head_start::roll_first;
use ordeals::BACKOFF;
use table::{Scene, Table};

const PAWN: u8 = 1;
const KNIGHT: u8 = 2;
const ROOK: u8 = 4;
const KING: u8 = 6;

fn case(name: &str, covers: &[&str], scene: Scene, play: fn(&mut Table) -> Result<(), Stop>) -> Case {
    let covers = super::clauses("client.", &covers.join(" "));
    let limited = covers.contains(&BACKOFF);
    Case::new(name, &covers, move |trial, evidence| {
        let mut table = Table::new(trial, evidence, &scene);
        if limited {
            table.arm_rate_limits();
        }
        table.start(&scene)?;
        let end = play(&mut table);
        // Judged first, since the resignation may pull a game from under a turn that is on its way.
        table.judge();
        table.as_opponent(|_, room, side| drop(room.resign(side)));
        // A client that outlives the mock must have learnt how its game ended.
        if table.trial.is_attended() {
            table.await_news_of_the_end();
            table.trial.linger(Duration::from_secs(1));
        }
        end
    })
}

fn from_position(fen: &str, die: fn(&[u8]) -> bool) -> Scene {
    Scene { staging: Staging { fen: Some(fen.into()), ..Staging::default() }, wish: [die; 2], ..Scene::default() }
}

fn keep_alives(table: &mut Table) -> Result<(), Stop> {
    table.framing(dice_api::CLIENT_KEEP_ALIVE, &[Fault::Heartbeats], "playing on after a blank line")
}

fn chunks(table: &mut Table) -> Result<(), Stop> {
    let faults = [Fault::SplitEvents, Fault::SplitCharacters];
    table.framing(dice_api::CLIENT_CHUNKS, &faults, "acting on an event that came in pieces")
}

fn separators(table: &mut Table) -> Result<(), Stop> {
    table.framing(dice_api::CLIENT_SEPARATORS, &[Fault::UnicodeSeparators], "acting on an event that holds U+2028")
}

fn reconnects(table: &mut Table) -> Result<(), Stop> {
    const CLAUSE: ClauseId = dice_api::CLIENT_RECONNECT;
    table.lost_stream(CLAUSE, Fault::CloseStream, None, "playing on after its stream was closed")?;
    table.lost_stream(CLAUSE, Fault::CutStream, None, "playing on after its stream was cut in mid-event")
}

/// The rules that every game puts to the test.
const ALWAYS: [&str; 10] = [
    "play",
    "auth",
    "token-private",
    "body",
    "seed",
    "legal",
    "turn",
    "webhook-handshake",
    "webhook-answer",
    "webhook-signature",
];

pub fn suite() -> Suite {
    let usual = Scene::default;
    let passing = Scene {
        staging: Staging { holds_passes: true, ..Staging::default() },
        wish: [|dice| !dice.contains(&PAWN) && !dice.contains(&KNIGHT), |dice| dice.contains(&KNIGHT)],
        ..usual()
    };
    // Three pawn dice allow over three thousand openings.
    let oversized = Scene { wish: [|dice| dice == [PAWN; 3], |_| true], ..usual() };
    let later = Scene { revision: Revision::S2, inline_cap: 0, ..usual() };
    let promoting = from_position("8/PP6/7k/8/8/K7/6pp/8 w - - 0 1", |dice| dice.contains(&PAWN));
    let bare =
        from_position("7k/8/8/8/8/8/8/K7 w - - 0 1", |dice| dice.iter().filter(|&&die| die == KING).count() == 1);
    let others = vec![
        case("A pawn promotes", &["promotion"], promoting, |table| table.promotion()),
        case("A roll forces a pass", &["pass"], passing, |table| table.forced_pass()),
        case("A tree is too large to inline", &["fallback"], oversized, |table| table.null_tree()),
        case("The later server inlines no tree, and offers a draw", &["fallback", "draw-offer"], later, |table| {
            table.null_tree()?;
            table.draw_offer()
        }),
        case("Bare kings play on until a sudden end", &["own-rules", "finished"], bare, |table| {
            table.bare_kings()?;
            table.sudden_end()
        }),
        case("The service limits the rate", &["backoff"], usual(), |table| table.rate_limits()),
        case("A turn is answered with 409", &["refusal"], usual(), |table| table.refusal()),
        case("Turns get no verdict", &["no-verdict", "reread"], usual(), |table| {
            table.no_verdict()?;
            table.gateway_timeout()
        }),
        case("Blank lines come between events", &["keep-alive"], usual(), keep_alives),
        case("Events come in pieces", &["chunks"], usual(), chunks),
        case("Events hold Unicode line separators", &["separators"], usual(), separators),
        case(
            "Only the snapshot shows a roll",
            &["snapshot"],
            Scene { wrap: roll_first::<false>, ..usual() },
            |table| table.opening_snapshot(),
        ),
        case("Events come twice", &["once"], Scene { wrap: roll_first::<true>, ..usual() }, |table| {
            table.repeated_events()
        }),
        case("The stream is closed, then cut", &["reconnect"], usual(), reconnects),
        case("A reconnection meets an error page", &["error-page"], usual(), |table| {
            let awaited = "trying again after an error page";
            table.lost_stream(dice_api::CLIENT_ERROR_PAGE, Fault::CloseStream, Some(Fault::ErrorPage), awaited)
        }),
        case("The stream falls silent", &["dead-stream"], usual(), |table| {
            table.lost_stream(dice_api::CLIENT_DEAD_STREAM, Fault::StallStream, None, "replacing a silent stream")
        })
        .slow(),
        case("A move is never answered", &["timeout"], usual(), |table| table.unanswered()).slow(),
    ];
    let in_one_game = ["backoff", "keep-alive", "chunks", "separators", "reconnect", "refusal", "no-verdict"];
    let attended = case("One game, with faults in turn", &[&ALWAYS[..], &in_one_game].concat(), usual(), |table| {
        table.rate_limits()?;
        table.first_turn()?;
        table.evidence.held(table::PLAY);
        table.forged_delivery();
        table.refusal()?;
        table.no_verdict()?;
        [reconnects, keep_alives, chunks, separators].iter().try_for_each(|ordeal| ordeal(table))?;
        table.play_out()
    });
    Suite { plain: case("A game with no faults", &ALWAYS, usual(), |table| table.plain_game()), others, attended }
}
