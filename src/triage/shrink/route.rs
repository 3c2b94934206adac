//! A shorter way to the same fault, for targets that must start from the initial position.
//!
//! Removing a move at random nearly always makes a later one illegal. So each side's moves are kept
//! as a list of wishes, and a game is played from them: a wish that has become illegal is dropped,
//! and a side with none left marks time.

use std::collections::VecDeque;

use super::oracle::Oracle;
use super::run_lengths;
use crate::error::Error;
use crate::rules::{Move, Referee, Side};
use crate::scenario::{Action, Scenario, Step};

/// A move with the steps that lead up to it, or the steps after the last move.
#[derive(Clone)]
struct Wish {
    side: Side,
    steps: Vec<Step>,
}

/// The game after `step`, if the reference can follow it.
pub(super) fn after(mut game: Referee, step: &Step) -> Option<Referee> {
    match &step.action {
        Action::Play(text) => game.play(game.rules().read_move(text).ok()?).ok()?,
        Action::Roll(roll) => {
            if !game.rules().awaits_roll() {
                game.play(Move::PASS).ok()?;
            }
            game.roll(roll).ok()?;
        }
        Action::Wait(time) => game.wait(*time),
        action if action.family().is_some() => return None,
        _ => {}
    }
    Some(game)
}

pub(super) fn shorten(oracle: &mut Oracle<'_>) -> Result<(), Error> {
    let Some(mut wishes) = wishes_of(oracle.best()) else { return Ok(()) };
    for length in run_lengths(wishes.len() / 2) {
        for side in Side::ALL {
            let mut start = 0;
            while start < wishes.iter().filter(|wish| wish.side == side).count() && !oracle.is_spent() {
                let mut seen = 0;
                let mut fewer = wishes.clone();
                fewer.retain(|wish| {
                    seen += usize::from(wish.side == side);
                    wish.side != side || !(start + 1..=start + length).contains(&seen)
                });
                if !adopt(oracle, &mut wishes, fewer)? {
                    start += length;
                }
            }
        }
    }
    // A piece that got somewhere in two moves may get there in one.
    let mut first = 0;
    while first < wishes.len() && !oracle.is_spent() {
        let mut adopted = false;
        for shortcut in shortcuts(&wishes, first) {
            adopted = adopted || adopt(oracle, &mut wishes, shortcut)?;
        }
        first += usize::from(!adopted);
    }
    Ok(())
}

/// Takes `fewer` for the wishes if the game that they make is no longer and still diverges.
fn adopt(oracle: &mut Oracle<'_>, wishes: &mut Vec<Wish>, fewer: Vec<Wish>) -> Result<bool, Error> {
    let Some((steps, granted)) = play_out(oracle.best(), fewer) else { return Ok(false) };
    let length = steps.len();
    if length > oracle.best().steps.len() || !oracle.offer(oracle.best().with_steps(steps))? {
        return Ok(false);
    }
    let diverged_sooner = oracle.best().steps.len() < length;
    *wishes = diverged_sooner.then(|| wishes_of(oracle.best())).flatten().unwrap_or(granted);
    Ok(true)
}

fn wishes_of(scenario: &Scenario) -> Option<Vec<Wish>> {
    let mut game = scenario.referee().ok()?;
    let mut wishes = Vec::new();
    for steps in scenario.steps.split_inclusive(|step| step.key() == "play") {
        wishes.push(Wish { side: game.rules().turn(), steps: steps.to_vec() });
        game = steps.iter().try_fold(game, after)?;
    }
    Some(wishes)
}

/// The steps of the game that the wishes make, and the wishes that were granted.
fn play_out(header: &Scenario, wishes: Vec<Wish>) -> Option<(Vec<Step>, Vec<Wish>)> {
    let mut game = header.referee().ok()?;
    let mut queues = Side::ALL.map(|side| wishes.iter().filter(|wish| wish.side == side).collect::<VecDeque<_>>());
    let (mut steps, mut granted) = (Vec::new(), Vec::new());
    // The last wish is where the divergence showed, so it waits for all the others.
    let finale = wishes.last()?;
    queues[finale.side.index()].pop_back();
    loop {
        let side = game.rules().turn();
        let is_last = queues.iter().all(VecDeque::is_empty) && side == finale.side;
        let Some(wish) = queues[side.index()].pop_front().or(is_last.then_some(finale)) else {
            let idle = Step::play(mark_time(&game, steps.len())?);
            game = after(game, &idle)?;
            steps.push(idle);
            continue;
        };
        if let Some(next) = wish.steps.iter().try_fold(game.clone(), after) {
            game = next;
            steps.extend(wish.steps.iter().cloned());
            granted.push(wish.clone());
        }
        if is_last {
            return Some((steps, granted));
        }
    }
}

/// A move that is unlikely to matter: the shortest step, nearest the edge.
fn mark_time(game: &Referee, turn: usize) -> Option<Move> {
    let rules = game.rules();
    let fuss = |mv: &Move| {
        let [from_file, from_rank, to_file, to_rank] = *mv.as_str().as_bytes() else { return (u8::MAX, 0) };
        let edge = if from_file.is_ascii_digit() { [b'1', b'9'] } else { [b'a', b'h'] }[turn / 2 % 2];
        (from_file.abs_diff(to_file) + from_rank.abs_diff(to_rank), from_file.abs_diff(edge))
    };
    rules.legal().into_iter().filter(|&mv| rules.after(mv).is_ok_and(|next| !next.in_check())).min_by_key(fuss)
}

/// The wishes with move `first` joined to the same piece's next move, at the time of either.
fn shortcuts(wishes: &[Wish], first: usize) -> Vec<Vec<Wish>> {
    let text = |wish: &Wish| match &wish.steps[..] {
        [Step { action: Action::Play(text), .. }] if text.len() >= 4 && text.is_ascii() && !text.contains(' ') => {
            Some(text.clone())
        }
        _ => None,
    };
    let Some(outward) = text(&wishes[first]) else { return Vec::new() };
    let onward = |(index, wish): (usize, &Wish)| {
        Some((index, text(wish).filter(|next| wish.side == wishes[first].side && next[..2] == outward[2..4])?))
    };
    let Some((second, onward)) = wishes.iter().enumerate().skip(first + 1).find_map(onward) else { return Vec::new() };
    let joined =
        Wish { side: wishes[first].side, steps: vec![Step::play(format!("{}{}", &outward[..2], &onward[2..]))] };
    let at = |kept: usize, dropped: usize| {
        let mut fewer = wishes.to_vec();
        fewer[kept] = joined.clone();
        fewer.remove(dropped);
        fewer
    };
    vec![at(first, second), at(second, first)]
}
