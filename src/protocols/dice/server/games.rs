//! Cases that are games. [`Duel`] judges every event on the way, so each case only steers.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{End, Rng, UNLIMITED};
use crate::finding::Stop;
use crate::http::Call;
use crate::protocols::dice::mock::wire::{self, ILLEGAL_TURN, NOT_YOUR_TURN, TimeControl};
use crate::protocols::dice::replay::{Aim, Duel, Probe, Rarity};
use crate::rules::{Move, Side};
use crate::spec::{ClauseId, dice_api};

const NO_GAME: &str = "00000000-0000-4000-8000-000000000000";
/// How long a case goes on for more of what it has already seen, so that a distant server is certified in time too.
const GAME_TIME: Duration = Duration::from_secs(25);
/// How many times `--timeout` it goes on for what it has yet to see.
const SEARCH_TIMEOUTS: u32 = 30;
/// How many games a case starts in the hope of a roll.
const MAX_GAMES: usize = 100;
/// How much longer than the tolerance a side thinks, so that a wrong clock shows.
const THOUGHT: Duration = Duration::from_millis(1200);

/// Plays toward each aim for so many turns, while time lasts, and then resigns.
fn play_through(duel: &mut Duel, stages: &[(Aim, usize)], rng: &mut Rng) -> End {
    let started = Instant::now();
    let aims = stages.iter().flat_map(|&(aim, turns)| std::iter::repeat_n(aim, turns));
    let on_real_time = duel.probe.link.built_in.is_none();
    let search_time = duel.probe.link.venue.timeout * SEARCH_TIMEOUTS;
    let limit = |aim: Aim| if aim == Aim::Draw { GAME_TIME } else { search_time };
    aims.take_while(|&aim| !on_real_time || started.elapsed() < limit(aim))
        .try_for_each(|aim| duel.play_on(1, aim, rng))?;
    duel.probe.evidence.not_checked(dice_api::GAME_ENDING, "no game came to its end in the time that a case has");
    duel.resign(Side::Black)
}

pub fn whole_game(probe: &mut Probe, rng: &mut Rng) -> End {
    play_through(&mut Duel::rolled(probe, UNLIMITED)?, &[(Aim::Last, 8), (Aim::Win, 60)], rng)
}

/// Steers games until each side's tree has offered the move and it has been played, or often enough.
pub fn reach(probe: &mut Probe, rarity: Rarity, rng: &mut Rng) -> End {
    let (started, mut sides) = (Instant::now(), Vec::new());
    let on_real_time = probe.link.built_in.is_none();
    let search_time = probe.link.venue.timeout * SEARCH_TIMEOUTS;
    let done = |sides: &[Side]| {
        Side::ALL.iter().all(|side| sides.contains(side))
            || sides.len() >= 4
            || (on_real_time && started.elapsed() > if sides.is_empty() { search_time } else { GAME_TIME })
    };
    for _ in 0..MAX_GAMES {
        if done(&sides) {
            break;
        }
        let mut duel = Duel::rolled(probe, UNLIMITED)?;
        duel.inspects = false;
        for _ in 0..50 {
            if duel.is_over() || done(&sides) || !rarity.is_possible(duel.rules()) {
                break;
            }
            if rarity.find(duel.rules(), &duel.rules().legal()).is_some() {
                sides.push(duel.rules().turn());
                duel.inspect()?;
                duel.probe.evidence.held(rarity.clause());
            }
            duel.play_on(1, Aim::Reach(rarity), rng)?;
        }
        duel.resign(Side::White)?;
    }
    probe
        .evidence
        .not_checked(rarity.clause(), "the server's dice did not allow such a move in the time that a case has");
    Ok(())
}

pub fn long_draw(probe: &mut Probe, rng: &mut Rng) -> End {
    let mut duel = Duel::rolled(probe, UNLIMITED)?;
    duel.inspects = false;
    play_through(&mut duel, &[(Aim::Draw, 600)], rng)
}

pub fn missing_seed(probe: &mut Probe, rng: &mut Rng) -> End {
    let mut duel = Duel::start(probe, UNLIMITED)?;
    duel.seed(Side::White, "only-white-sends-a-seed")?;
    duel.outwait_seeds()?;
    duel.seed(Side::Black, "too-late-to-be-counted")?;
    play_through(&mut duel, &[(Aim::Last, 2)], rng)
}

pub fn seeds(probe: &mut Probe, rng: &mut Rng) -> End {
    let mut duel = Duel::start(probe, UNLIMITED)?;
    for (side, length) in [(Side::White, 15), (Side::Black, 257)] {
        duel.seed(side, &"x".repeat(length))?;
        duel.rejected(dice_api::FAIR_SEED_LENGTH, side, None)?;
    }
    // The lengths in the message that is signed count bytes, not characters.
    duel.seed(Side::White, "sixteen-letters♞")?;
    duel.seed_both()?;
    play_through(&mut duel, &[(Aim::Last, 2)], rng)
}

fn run_out(probe: &mut Probe, control: TimeControl) -> End {
    let mut duel = Duel::start(probe, control)?;
    duel.inspects = false;
    duel.seed_both()?;
    duel.outwait_clock()
}

pub fn flag(probe: &mut Probe, _: &mut Rng) -> End {
    run_out(probe, TimeControl::SuddenDeath { initial_seconds: 3 })?;
    run_out(probe, TimeControl::PerMove { seconds_per_move: 2 })
}

pub fn turn_cap(probe: &mut Probe, _: &mut Rng) -> End {
    run_out(probe, UNLIMITED)
}

/// Each side thinks once, and then the game goes on briskly.
fn timed(probe: &mut Probe, control: TimeControl, clause: ClauseId, rng: &mut Rng) -> End {
    let mut duel = Duel::start(probe, control)?;
    // No clock runs before the first roll.
    let thought = THOUGHT + duel.probe.link.venue.tolerance;
    duel.probe.link.pause(thought.min(Duration::from_secs(2)))?;
    duel.seed_both()?;
    let has_clocks = duel.state()?.clocks.is_some();
    for turn in 0..4 {
        if turn < 2 && !duel.is_over() {
            duel.probe.link.pause(thought)?;
            duel.inspect()?;
        }
        duel.play_on(1, Aim::Last, rng)?;
    }
    if has_clocks {
        duel.probe.evidence.held(clause);
    }
    duel.resign(Side::White)
}

pub fn sudden_death(probe: &mut Probe, rng: &mut Rng) -> End {
    timed(probe, TimeControl::SuddenDeath { initial_seconds: 300 }, dice_api::CLOCK_RUN, rng)
}

pub fn fischer(probe: &mut Probe, rng: &mut Rng) -> End {
    let control = TimeControl::Fischer { initial_seconds: 300, increment_seconds: 20 };
    // Passes are likeliest in the opening, so a game without one gives way to another.
    for _ in 0..MAX_GAMES {
        let mut duel = Duel::rolled(probe, control)?;
        duel.play_on(4, Aim::Draw, rng)?;
        let passed = duel.has_passed();
        duel.resign(Side::White)?;
        if passed {
            break;
        }
    }
    timed(probe, control, dice_api::CLOCK_FISCHER, rng)
}

pub fn per_move(probe: &mut Probe, rng: &mut Rng) -> End {
    timed(probe, TimeControl::PerMove { seconds_per_move: 60 }, dice_api::CLOCK_PER_MOVE, rng)
}

pub fn refusals(probe: &mut Probe, rng: &mut Rng) -> End {
    const TURN: ClauseId = dice_api::MOVE_TURN;
    let refuse = |duel: &mut Duel, clause, what: &str, side, moves: &[String], reason| {
        let call = duel.player(side).submit(duel.id(), moves);
        duel.refuse(clause, &format!("{what} {}", json!(moves)), side, call, reason)
    };
    let mut duel = Duel::start(probe, UNLIMITED)?;
    refuse(&mut duel, TURN, "before the first roll, the turn", Side::White, &["e2e4".into()], NOT_YOUR_TURN)?;
    duel.seed_both()?;
    for _ in 0..8 {
        if duel.is_over() {
            break;
        }
        let (side, turn) = (duel.rules().turn(), duel.choose(Aim::Last, rng));
        let moves = wire::micro_moves(turn);
        refuse(&mut duel, TURN, "from the waiting seat, the turn", !side, &moves, NOT_YOUR_TURN)?;
        let mut wrong = vec![("the empty turn", Vec::new()), ("the overlong turn", [&moves[..], &moves[..1]].concat())];
        wrong.extend((moves.len() > 1).then(|| ("the unfinished turn", moves[..moves.len() - 1].to_vec())));
        let near_misses = rng.choose_multiple(duel.rules().near_misses(), 2).into_iter();
        let well_formed = |turn: &Move| turn.as_str().split(' ').all(|part| part.len() == 4);
        wrong.extend(near_misses.filter(well_formed).map(|turn| ("the illegal turn", wire::micro_moves(turn))));
        wrong.retain(|(_, moves)| wire::turn_of(moves).is_none_or(|turn| duel.forbids(turn)));
        for (what, moves) in wrong {
            refuse(&mut duel, dice_api::MOVE_ILLEGAL, what, side, &moves, ILLEGAL_TURN)?;
        }
        duel.inspect()?;
        duel.play(turn)?;
    }
    duel.resign(Side::White)
}

pub fn requests(probe: &mut Probe, rng: &mut Rng) -> End {
    const ORDER: ClauseId = dice_api::WIRE_ORDER;
    const SEATED: ClauseId = dice_api::GAME_SEATED;
    let mut duel = Duel::rolled(probe, UNLIMITED)?;
    let (id, mover, turn) = (duel.id().to_owned(), duel.player(duel.rules().turn()), duel.choose(Aim::Last, rng));
    let (link, moves, probe) = (duel.probe.link, wire::micro_moves(turn), &mut *duel.probe);
    let (anybody, stranger, garbled) =
        (&link.client, &link.bots[2], |call: Call| call.body("application/json", "{\"moves\": ["));
    probe.answers(dice_api::WIRE_BAD_BODY, "half a JSON body", garbled(mover.command(&id, "move")), 400)?;
    probe.answers(
        dice_api::WIRE_BAD_BODY,
        "a seed that is no string",
        mover.command(&id, "seed").json(&json!({"seed": []})),
        400,
    )?;
    let untokened = anybody.post(&format!("/bot/game/{id}/move")).json(&json!({ "moves": moves }));
    if probe.answers(dice_api::WIRE_AUTH, "a turn with no token", untokened, 401)?.status != 401 {
        return Ok(());
    }
    probe.answers(ORDER, "a bad body with no token", garbled(anybody.post(&format!("/bot/game/{id}/move"))), 401)?;
    if probe.evidence.breaches.is_empty() {
        probe.answers(ORDER, "a bad body for an unknown game", garbled(mover.command(NO_GAME, "move")), 400)?;
    }
    probe.answers(SEATED, "a turn in an unknown game", mover.submit(NO_GAME, &moves), 404)?;
    for path in ["", "/moves"] {
        probe.answers(SEATED, "reading an unknown game", anybody.get(&format!("/games/{NO_GAME}{path}")), 404)?;
    }
    let intrusions =
        [stranger.submit(&id, &moves), stranger.seed(&id, "a-stranger's-own-seed"), stranger.command(&id, "resign")];
    for call in intrusions {
        if probe.answers(SEATED, "a command from a bot that is not seated", call, 404)?.status != 404 {
            return Ok(());
        }
    }
    let listing: Value = probe.ask(dice_api::GAME_PUBLIC, "the public list of games", anybody.get("/games"), 200)?;
    let games = listing["games"].as_array().map_or(&[][..], Vec::as_slice);
    let listed = games.iter().any(|game| game["gameId"] == id) || games.len() == 50;
    let counted = listing["total"].as_u64().is_some_and(|total| total >= games.len() as u64) && games.len() <= 50;
    probe.check(dice_api::GAME_PUBLIC, listed && counted, || "the list lacks a live game, or miscounts them".into());
    duel.inspect()?;
    let asked = link.now();
    match duel.submit(turn, json!({"touchmoveRemark": "a field to be ignored"})) {
        Err(Stop::Diverged(refused)) if refused.actual.starts_with("400") => {
            return Err(duel
                .probe
                .breach(dice_api::WIRE_UNKNOWN_FIELDS, "a turn with an unknown field gets 400")
                .into());
        }
        end => end?,
    }
    duel.probe.evidence.held(dice_api::WIRE_UNKNOWN_FIELDS);
    duel.go_on(asked)?;
    duel.resign(Side::White)
}

pub fn reconnection(probe: &mut Probe, rng: &mut Rng) -> End {
    const CLAUSE: ClauseId = dice_api::STREAM_NO_FORFEIT;
    let mut duel = Duel::rolled(probe, UNLIMITED)?;
    duel.play_on(2, Aim::Last, rng)?;
    duel.hang_up();
    duel.probe.link.pause(Duration::from_secs(2))?;
    let call = duel.probe.link.client.get(&format!("/games/{}", duel.id()));
    let state: wire::State = duel.probe.ask(CLAUSE, "reading a game whose streams were closed", call, 200)?;
    if duel.probe.same(CLAUSE, "the status with no stream open", state.status, wire::Status::Active {}) {
        duel.reconnect()?;
        duel.play_on(1, Aim::Last, rng)?;
        duel.resign(!duel.rules().turn())?;
    }
    Ok(())
}
