//! What is accepted from other implementations, and what a difference is blamed on.

use super::{after, at};
use crate::rules::{Claim, Game, Move, Reason, Topic};
use crate::spec::{ClauseId, chess, wizard};

/// The clause blamed when, after `line` and `mv`, one field of the FEN is `value`.
fn blamed(game: Game, line: &str, mv: &str, field: usize, value: &str) -> Option<ClauseId> {
    let before = after(game, line);
    let mv = before.read_move(mv).unwrap();
    let rules = before.after(mv).unwrap();
    let fen = rules.fen();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields[field] = value;
    rules.check_fen(&fields.join(" "), Some((&*before, mv))).err().map(|refusal| refusal.clause)
}

#[test]
fn chess_may_leave_out_the_en_passant_square_unless_the_capture_is_legal() {
    assert_eq!(blamed(Game::Chess, "", "e4", 3, "-"), None);
    assert_eq!(blamed(Game::Chess, "e4 e5 f4 exf4 e5 Qe7 a3", "d5", 3, "-"), None);
    assert_eq!(blamed(Game::Chess, "e4 a6 e5", "d5", 3, "-"), Some(chess::FEN_EN_PASSANT));
    assert_eq!(blamed(Game::Chess, "e4", "a6", 3, "e3"), Some(chess::FEN_EN_PASSANT));
    assert_eq!(blamed(Game::Wizard, "", "c4", 3, "-"), Some(wizard::FEN_EN_PASSANT));
}

#[test]
fn a_difference_that_turns_on_a_ruling_is_blamed_on_it_for_as_long_as_it_lasts() {
    let wizard = "c4 a6 a3 h6 h3 g6 c4=W Nf6";
    assert_eq!(blamed(Game::Wizard, wizard, "Wc5", 4, "0"), Some(wizard::WIZARD_HALFMOVE));
    assert_eq!(blamed(Game::Wizard, &format!("{wizard} Wc5"), "Ng8", 4, "1"), Some(wizard::WIZARD_HALFMOVE));
    assert_eq!(blamed(Game::Wizard, &format!("{wizard} Wc5"), "e6", 4, "1"), Some(wizard::FEN_HALFMOVE));

    let jester = "e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6 Af1 Nf6 A@g1 Ng8";
    assert_eq!(blamed(Game::Wizard, jester, "A@h1", 2, "KQkq"), Some(wizard::JESTER_CASTLING));
    assert_eq!(blamed(Game::Wizard, jester, "A@h1", 2, "kq"), Some(wizard::CHESS_CASTLING));

    let rules = after(Game::Wizard, wizard);
    assert_eq!(rules.check_charge([3, 0, 0, 0], None).unwrap_err().clause, wizard::CHARGE_FORM);
    assert_eq!(rules.check_charge([3, 1, 0, 0], None).unwrap_err().clause, wizard::SETUP_POSITION);
}

#[test]
fn a_ruling_hides_no_other_difference() {
    let rules = after(Game::Wizard, "e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6 Af1 Nf6 A@g1 Ng8 A@h1");
    let wrong = rules.fen().replace("Qkq - 5", "KQkq - 4");
    assert_eq!(rules.check_fen(&wrong, None).unwrap_err().reason, "the halfmove clock should be 5, not 4");
}

#[test]
fn a_flag_fall_draws_only_against_material_that_could_never_mate() {
    for (game, placement, loses) in [
        (Game::Chess, "4k3/8/8/8/8/8/8/Q3K3", false),
        (Game::Chess, "4k3/p7/8/8/8/8/8/4K3", true),
        (Game::Chess, "n3k3/8/8/8/8/8/8/3QK3", false),
        (Game::Chess, "n3k3/8/8/8/8/8/8/R3K3", true),
        (Game::Chess, "b3k3/8/8/8/8/8/8/R3K3", false),
        (Game::Chess, "b3k3/8/8/8/8/8/8/B3K3", true),
        (Game::Chess, "b3k3/8/8/8/8/8/P7/4K3", true),
        (Game::Wizard, "4g3/8/8/8/8/8/8/Q3K3", false),
        (Game::Wizard, "n3k3/8/8/8/8/8/8/3QK3", true),
    ] {
        assert_eq!(at(game, &format!("{placement} w - -")).flag_fall().winner.is_some(), loses, "{placement}");
    }
    let against_a_knight = at(Game::Wizard, "n3k3/8/8/8/8/8/8/3QK3 w - -");
    assert_eq!(against_a_knight.clause(Topic::End(Reason::Timeout)), wizard::END_TIMEOUT_MATERIAL);
}

#[test]
fn a_repetition_is_found_across_thousands_of_plies() {
    let away_and_back = format!("Nf3 Nf6 {}Ng1 Ng8 ", "Nc3 Nc6 Nb1 Nb8 ".repeat(500));
    assert_eq!(after(Game::Chess, &away_and_back).claims(), [Claim::FiftyMove]);
    assert_eq!(after(Game::Chess, &away_and_back.repeat(2)).claims(), Claim::ALL);
}

#[test]
fn a_wrong_charge_is_blamed_on_what_the_last_move_should_have_done() {
    // The fields are c4, f4, c5 and f5.
    for (line, mv, shown, clause) in [
        ("", "c4", [0, 0, 0, 0], "gain"),
        ("c4 a6", "a3", [1, 0, 0, 0], "gain"),
        ("c4 a6", "a3", [3, 0, 0, 0], "gain"),
        ("c4", "a6", [2, 0, 0, 0], "opponent"),
        ("c4 a6 a3 h6 h3 g6", "b3", [4, 0, 0, 0], "cap"),
        ("c4 a6 a3 h6 h3 g6", "b3", [0, 0, 0, 0], "cap"),
        ("c4 a6", "c5", [1, 0, 1, 0], "clear"),
        ("c4 a6", "c5", [0, 0, 2, 0], "restart"),
        ("Nf3 a6 e3 b6 Bc4 h6", "O-O", [1, 0, 0, 0], "every-turn"),
        ("c4 a6 a3 h6 f4 g6", "c4=W", [0, 1, 0, 0], "every-turn"),
    ] {
        let before = after(Game::Wizard, line);
        let played = before.read_move(mv).unwrap();
        let refusal = before.after(played).unwrap().check_charge(shown, Some((&*before, played))).unwrap_err();
        assert_eq!(refusal.clause.id, format!("wizard.charge.{clause}"), "{line} {mv}: {shown:?}");
    }
}

#[test]
fn a_lost_castling_right_is_blamed_on_how_it_was_lost() {
    for (line, clause) in [
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 a6 Ke1 b6", "king-moved"),
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 a6 Rh1 b6", "rook-moved"),
        ("g3 b6 Bh3 Bb7 e3 Bxh1 Ne2 a6", "rook-captured"),
    ] {
        let refusal = after(Game::Chess, line).play(Move::new("e1g1").unwrap()).unwrap_err();
        assert_eq!(refusal.clause.id, format!("chess.castling.{clause}"), "{line}");
    }
}

#[test]
fn each_game_has_its_own_clause_on_a_topic() {
    for (topic, points) in [
        (Topic::Setup, ["setup.fen", "setup.position", "setup.dfen"]),
        (Topic::Unchanged, ["move.unchanged"; 3]),
        (Topic::GameOver, ["end.final"; 3]),
        (Topic::Clock, ["clock.run"; 3]),
        (Topic::End(Reason::Resignation), ["end.resignation"; 3]),
        (Topic::End(Reason::KingCaptured), ["end.only", "end.only", "king.capture"]),
        (Topic::End(Reason::TurnLimit), ["end.only", "end.only", "end.turns"]),
        (Topic::End(Reason::Threefold), ["claim.threefold", "claim.threefold", "end.only"]),
        (Topic::End(Reason::FiftyMoves), ["claim.fifty-move", "claim.fifty-move", "end.halfmoves"]),
    ] {
        for (game, point) in [Game::Chess, Game::Wizard, Game::Dice].into_iter().zip(points) {
            assert_eq!(after(game, "").clause(topic).id, format!("{game}.{point}"));
        }
    }
}

#[test]
fn a_dice_turn_rests_on_the_rules_that_it_makes_use_of() {
    for (dice, turn, clause, rests_on_it) in [
        ("PPN", "g1f3 a2a3 b2b3", "any-order", true),
        ("PPN", "a2a3 b2b3 g1f3", "any-order", false),
        ("PPN", "a2a3 a3a4 g1f3", "same-piece", true),
        ("PPN", "a2a3 b2b3 g1f3", "same-piece", false),
        ("NQQ", "g1f3", "short", true),
        ("PPN", "a2a3 b2b3 g1f3", "short", false),
    ] {
        let rules = at(Game::Dice, &format!("{} {dice}", Game::Dice.initial_fen()));
        let clauses = rules.clauses_of(rules.read_move(turn).unwrap());
        assert_eq!(
            clauses.iter().any(|found| found.id == format!("dice.turn.{clause}")),
            rests_on_it,
            "{turn}: {clauses:?}"
        );
    }
}
