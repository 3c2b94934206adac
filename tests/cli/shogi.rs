//! The shogi suite and certificate. Its faulty implementations are tried with the other games', in `rules`.

use crate::support::{available, reported, touchmove};

#[test]
fn the_suite_holds_on_the_reference() {
    touchmove(&["run", "scenarios/shogi", "--on", "rules"]).exits(0).says("0 failed, 0 skipped");
}

#[test]
fn perft_counts_the_published_tree() {
    assert_eq!(touchmove(&["perft", "shogi", "4"]).exits(0).stdout.lines().last(), Some("719731"));
    touchmove(&["perft", "shogi", "1", "--fen", "4k4/9/9/9/9/9/9/9/4K4 b 19P 1"]).exits(2).says("19 pawns");
}

#[test]
fn cshogi_raises_no_alarm() {
    if available(&["python3", "-c", "import cshogi"]) {
        let adapter = "adapter=python3 fixtures/adapters/cshogi_adapter.py";
        let ran = reported(&["certify", "shogi", "--on", adapter, "--games", "4"]).exits(0);
        assert_eq!(ran.clauses("warned"), [""; 0]);
        // The adapter answers neither `validate` nor `record`.
        let is_offered =
            |id: &&str| !["shogi.validate.", "shogi.kif.", "shogi.csa."].iter().any(|it| id.starts_with(it));
        assert_eq!(ran.clauses("not-checked").into_iter().find(is_offered), None);
    }
}
