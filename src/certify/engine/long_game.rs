//! A game whose `position` command outgrows a small input buffer or history table.

use std::collections::HashSet;

use super::positions::Spot;
use super::{Abilities, under};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Game, Move, Rules, Side};
use crate::target::engine::{Choice, Dialogue, Effort, Method, first_word};

/// The plies at which the engine is asked. The first is short, to tell other faults from this one.
const LENGTHS: [usize; 3] = [10, 420, 1000];
/// How many plies in a row it is asked at. An engine that has lost the end of the game cannot be right in all.
const IN_A_ROW: usize = 4;
/// A pawn moves after so many plies, which keeps a game of chess from the fifty-move rule.
const PAWN_EVERY: usize = 70;

/// Quiet moves in each side's own half, so that following them needs no rare rule and ends no game.
fn moves(game: Game, mut rules: Box<dyn Rules>) -> Vec<Move> {
    let (mut random, mut seen, mut moves) = (fastrand::Rng::with_seed(1), HashSet::new(), Vec::new());
    while moves.len() < LENGTHS[LENGTHS.len() - 1] + IN_A_ROW {
        let own_ranks = match (game, rules.turn()) {
            (Game::Shogi, Side::Black) => "ghi",
            (Game::Shogi, Side::White) => "abc",
            (_, Side::White) => "1234",
            (_, Side::Black) => "5678",
        };
        let mut candidates = rules.legal();
        candidates.retain(|&mv| rules.special_move(mv).is_none() && mv.as_str().ends_with(|c| own_ranks.contains(c)));
        random.shuffle(&mut candidates);
        let wants_pawn = halfmove_clock(&*rules) >= Some(PAWN_EVERY);
        let quiet = || {
            let nexts = candidates.iter().filter_map(|&mv| Some((mv, rules.after(mv).ok()?)));
            nexts.filter(|(_, next)| !next.in_check() && !seen.contains(first_word(&next.fen())))
        };
        let next =
            quiet().find(|(_, next)| (halfmove_clock(&**next) == Some(0)) == wants_pawn).or_else(|| quiet().next());
        let Some((mv, next)) = next else { break };
        seen.insert(first_word(&next.fen()).to_owned());
        moves.push(mv);
        rules = next;
    }
    moves
}

fn halfmove_clock(rules: &dyn Rules) -> Option<usize> {
    rules.fen().split(' ').nth(4)?.parse().ok()
}

/// Whether the engine shows that it is in the position of `spot`.
fn is_followed(dialogue: &mut Dialogue<'_>, can: Abilities, spot: &Spot) -> Result<bool, Stop> {
    match can.method {
        Method::Count(counter) => {
            let (count, legal) = (counter.count(dialogue, &spot.command, 1, 1)?, spot.rules.legal());
            let is_legal = |text: &String| legal.iter().any(|mv| mv.as_str() == text);
            Ok(count.nodes == legal.len() as u64 && count.moves.iter().flatten().all(is_legal))
        }
        Method::Search(searcher) => {
            Ok(matches!(spot.choose(dialogue, searcher.require(dialogue.protocol)?, Effort::Quick)?, Choice::Legal(_)))
        }
    }
}

pub fn follow(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (protocol, clause) = (dialogue.protocol, dialogue.protocol.clauses.long_game);
    let mut spot = Spot::at(protocol, protocol.game.initial_fen());
    dialogue.send(&protocol.new_game())?;
    for (ply, mv) in (1..).zip(moves(protocol.game, spot.rules.clone())) {
        spot.play(mv);
        let Some(length) = LENGTHS.into_iter().find(|&length| (length..length + IN_A_ROW).contains(&ply)) else {
            continue;
        };
        let when = format!("after {ply} plies, in a line of {} characters", spot.command.to_string().len());
        let followed = is_followed(dialogue, can, &spot);
        if if length == LENGTHS[0] { followed? } else { followed.map_err(under(clause, &when))? } {
            continue;
        }
        let message = format!("{when}, the engine has lost the position; it has it when it is set up directly");
        let lost = Divergence { fen: spot.rules.fen(), ..dialogue.breach(clause, "lost position", message) };
        let set_up = Spot::at(protocol, &spot.rules.fen());
        if length == LENGTHS[0] || !is_followed(dialogue, can, &set_up).map_err(under(clause, &when))? {
            return Err(Stop::skip("the engine does not show the position rightly in a short game either"));
        }
        return Err(lost.into());
    }
    evidence.held(clause);
    Ok(())
}

#[test]
fn the_game_is_long_enough_and_never_ends() {
    for game in [Game::Chess, Game::Shogi] {
        let mut rules = crate::rules::open(&crate::rules::Setup::initial(game)).unwrap();
        let moves = moves(game, rules.clone());
        assert_eq!(moves.len(), 1000 + IN_A_ROW, "{game}");
        for mv in moves {
            rules.play(mv).unwrap();
            assert!(rules.outcome().is_none() && rules.claims().is_empty(), "{}", rules.fen());
        }
    }
}
