//! The cases that judge an engine by the moves that it chooses.

use super::positions::{self, Spot};
use super::{Abilities, under};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Move, Rules};
use crate::spec::{ClauseId, Field, Level};
use crate::target::engine::{Choice, Dialogue, Effort, Searcher};

/// Searches each position as a game of its own, and records the illegal moves.
fn choices(
    dialogue: &mut Dialogue<'_>,
    can: Abilities,
    fens: &[&str],
    effort: Effort,
    evidence: &mut Evidence,
) -> Result<Vec<(Spot, Choice)>, Stop> {
    let protocol = dialogue.protocol;
    let searcher = can.searcher.require(protocol)?;
    let choose = |spot: Spot| {
        dialogue.send(&protocol.new_game())?;
        let choice = spot.choose(dialogue, searcher, effort)?;
        if let Choice::Wrong(divergence) = &choice {
            evidence.breach(Divergence::clone(divergence));
        }
        Ok((spot, choice))
    };
    Spot::for_both_sides(protocol, fens).map(choose).collect()
}

/// `clause` holds if every choice is a legal move. An engine that resigns shows nothing, whatever it does elsewhere.
fn hold_if_all_play(clause: ClauseId, choices: &[(Spot, Choice)], evidence: &mut Evidence) {
    match choices.iter().find(|(_, choice)| !matches!(choice, Choice::Legal(_))) {
        None => evidence.held(clause),
        Some((spot, _)) => evidence.avoided(clause, format!("the engine gave no legal move in {}", spot.rules.fen())),
    }
}

pub fn legal_moves(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (protocol, set) = (dialogue.protocol, positions::of(dialogue.protocol.game));
    let level = choices(dialogue, can, &[protocol.game.initial_fen(), protocol.middle_game], Effort::Quick, evidence)?;
    hold_if_all_play(protocol.clauses.legal, &level, evidence);
    let traps: Vec<&str> = set.illegal_mates.iter().map(|(fen, _)| *fen).collect();
    choices(dialogue, can, &traps, Effort::Careful, evidence).map(drop)
}

pub fn only_moves(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let protocol = dialogue.protocol;
    let choices = choices(dialogue, can, positions::of(protocol.game).only_moves, Effort::Careful, evidence)?;
    hold_if_all_play(protocol.clauses.only_move, &choices, evidence);
    Ok(())
}

pub(super) fn mating_moves(rules: &dyn Rules) -> Vec<Move> {
    let mates = |mv: &Move| rules.after(*mv).is_ok_and(|after| after.in_check() && after.legal().is_empty());
    rules.legal().into_iter().filter(mates).collect()
}

/// `None` if the engine mates in `spot`, or else what it does. A short search may prune the mate, so a long one follows.
fn try_mate(dialogue: &mut Dialogue<'_>, searcher: Searcher, spot: &Spot) -> Result<Option<Choice>, Stop> {
    let is_mate = |choice: &Choice| matches!(choice, Choice::Legal(mv) if mating_moves(&*spot.rules).contains(mv));
    dialogue.send(&dialogue.protocol.new_game())?;
    let mut choice = spot.choose(dialogue, searcher, Effort::Careful)?;
    if !is_mate(&choice) && !matches!(choice, Choice::Wrong(_)) {
        choice = spot.choose(dialogue, searcher, Effort::Long)?;
    }
    Ok(Some(choice).filter(|choice| !is_mate(choice)))
}

pub fn mates(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (protocol, clause) = (dialogue.protocol, dialogue.protocol.clauses.mate);
    let (searcher, set) = (can.searcher.require(protocol)?, positions::of(protocol.game));
    // No protocol asks an engine to play well. Only one that sees other mates shows that it lacks a rule.
    for spot in Spot::for_both_sides(protocol, set.plain_mates) {
        if let Some(choice) = try_mate(dialogue, searcher, &spot)? {
            if let Choice::Wrong(divergence) = choice {
                evidence.breach(*divergence);
            }
            evidence.not_checked(clause, "the engine does not play an ordinary mate in one");
            return Ok(());
        }
    }
    for spot in Spot::for_both_sides(protocol, set.rare_mates) {
        match try_mate(dialogue, searcher, &spot)? {
            None => {}
            Some(Choice::Wrong(divergence)) => evidence.breach(*divergence),
            Some(Choice::Legal(mv)) => evidence.breach(missed_mate(dialogue, &*spot.rules, mv.as_str())),
            Some(Choice::NoMove) => evidence.breach(missed_mate(dialogue, &*spot.rules, "no move")),
        }
    }
    if evidence.breaches.is_empty() {
        evidence.held(clause);
    }
    Ok(())
}

fn missed_mate(dialogue: &Dialogue<'_>, rules: &dyn Rules, played: &str) -> Divergence {
    let mate = mating_moves(rules)[0];
    let rule = rules.special_move(mate).map_or(rules.clauses_of(mate)[0], |special| special.clause);
    let message = format!("the engine finds ordinary mates, but plays {played} where {mate} mates ({rule})");
    let missed = dialogue.breach(dialogue.protocol.clauses.mate, "missed mate", message).values(mate, played);
    // A busy machine may have cut the long search short, so it counts as lateness.
    let missed = missed.on_board(rules.diagram(), mate.squares()).timed_out();
    Divergence { field: Field::Move, fen: rules.fen(), variants: [rule.to_string()].into(), ..missed }
}

pub fn finished_games(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (clause, set) = (dialogue.protocol.clauses.game_over, positions::of(dialogue.protocol.game));
    // An engine that never moves has no move here either, and that proves nothing.
    if !can.searcher.require(dialogue.protocol)?.plays {
        return Err(Stop::skip(positions::NO_LEGAL_MOVE));
    }
    match choices(dialogue, can, set.finished, Effort::Careful, evidence) {
        Ok(choices) if choices.iter().all(|(_, choice)| matches!(choice, Choice::NoMove)) => evidence.held(clause),
        Ok(_) => {}
        Err(stop) => {
            // A GUI need not ask for a move here, so an engine that breaks down is only warned.
            return Err(match under(clause, "after `go` in a game that is over")(stop) {
                Stop::Diverged(fault) => fault.level(Level::Should).into(),
                stop => stop,
            });
        }
    }
    Ok(())
}
