//! The cases that certify a Dice Chess server of either revision, using none but its public routes.

mod draws;
mod games;
mod identity;
mod lobby;
mod webhook;

use std::sync::Arc;

use super::clauses;
use crate::conformance::Venue;
use crate::conformance::{Cases, until_lucky};
use crate::finding::Stop;
use crate::protocols::dice::mock::Revision;
use crate::protocols::dice::mock::wire::TimeControl;
use crate::protocols::dice::replay::{Probe, Rarity, Site};
use crate::run::{Job, Options};

type End = Result<(), Stop>;
type Rng = fastrand::Rng;
/// A title, the clauses covered without their spec's name, and the case.
type Case = (&'static str, &'static str, fn(&mut Probe, &mut Rng) -> End);

const UNLIMITED: TimeControl = TimeControl::Unlimited {};
/// How many games are played through, unless `--games` says otherwise.
const GAMES: usize = 4;

const SLOW: &[Case] = &[
    ("A challenge lapses", "challenge.lapse", lobby::challenge_lapses),
    ("A seek lapses", "seek.lapse", lobby::seek_lapses),
    ("An untimed turn runs out", "clock.cap", games::turn_cap),
    ("A quiet stream is kept alive", "stream.keep-alive", lobby::keep_alive),
];

#[rustfmt::skip]
const QUICK: &[Case] = &[
    ("A long game is drawn by its halfmove clock", "game.ending", games::long_draw),
    ("A side castles", "tree.castling", |probe, rng| games::reach(probe, Rarity::Castling, rng)),
    ("A pawn is taken en passant", "tree.en-passant", |probe, rng| games::reach(probe, Rarity::EnPassant, rng)),
    ("A pawn promotes", "tree.promotion", |probe, rng| games::reach(probe, Rarity::Promotion, rng)),
    ("The first roll waits for a seed that never comes", "fair.seed-wait fair.seeds", games::missing_seed),
    ("A flag falls", "clock.flag", games::flag),
    ("Sudden death runs one clock at a time", "clock.run clock.control", games::sudden_death),
    ("Fischer adds its increment to turns, not passes", "clock.fischer", games::fischer),
    ("PerMove starts each turn afresh", "clock.per-move", games::per_move),
    ("Wrong turns are refused", "move.turn move.illegal stream.rejected game.version", games::refusals),
    ("Seeds are checked, and count once", "fair.seed-length fair.seeds", games::seeds),
    ("Requests are checked for token, body and game", "wire.bad-body wire.order wire.unknown-fields game.seated game.public", games::requests),
    ("A game outlives its streams", "stream.snapshot stream.no-forfeit game.resign game.dropped game.history", games::reconnection),
    ("A draw is offered, declined and accepted", "draw.offer draw.answer draw.barred", draws::offers),
    ("Anonymous identities", "wire.health wire.auth wire.realm wire.message identity.anonymous identity.format identity.account identity.registered-only", identity::anonymous),
    ("A registered identity", "identity.register identity.rotate identity.capacity webhook.handshake webhook.turn webhook.signature", identity::registered),
    ("The hourly limit on tokens", "identity.hourly-limit", identity::hourly_limit),
    ("Challenges", "challenge.create challenge.self challenge.list challenge.accept challenge.decline stream.account", lobby::challenges),
    ("Seeks", "seek.create seek.secret seek.accept", lobby::seeks),
    ("The limits on challenges and seeks", "challenge.limit seek.limit", lobby::limits),
];

const PLAYED: &str = "challenge.colour game.start game.state game.list game.ending roll.dfen tree.legal tree.route \
    tree.inline move.verdict move.played move.pass stream.format stream.events stream.end fair.commit fair.hidden fair.dice";

pub fn plan(name: &str, venue: Venue, options: &Options) -> Vec<Job> {
    let (mut cases, site) = (Cases::new(name, &venue), Arc::new(Site::new(venue)));
    let mut add = |title: &str, covers: &str, case: fn(&mut Probe, &mut Rng) -> End, revision, slow: bool| {
        let (site, rng) = (Arc::clone(&site), options.rng(title));
        let add = if slow { Cases::add_slow } else { Cases::add };
        add(&mut cases, title, &clauses("", covers), move |evidence: &mut crate::finding::Evidence, transcript: &_| {
            until_lucky(|is_unlucky| {
                let link = site.link(revision, transcript)?;
                let end = case(&mut Probe { link: &link, evidence }, &mut rng.clone());
                is_unlucky.set(link.is_unlucky.get());
                end
            })
        });
    };
    SLOW.iter().for_each(|&(title, covers, case)| add(title, covers, case, Revision::S2, true));
    // On the built-in mock, the games take turns at the two revisions.
    for (number, revision) in (1..=options.games.unwrap_or(GAMES)).zip([Revision::S2, Revision::S1].into_iter().cycle())
    {
        add(&format!("Game {number} follows the server's dice"), PLAYED, games::whole_game, revision, false);
    }
    QUICK.iter().for_each(|&(title, covers, case)| add(title, covers, case, Revision::S2, false));
    cases.into_jobs()
}
