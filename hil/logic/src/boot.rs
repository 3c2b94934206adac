//! What happens once, at power-on: the banner, the self-tests and the access point.

use crate::animation::Animation;
use crate::chess::{Ending, Move, Position, Side, Square};
use crate::io::{Io, say};
use crate::light::RED;

/// A test's name as the manual prints it, a position, and what must hold there.
type SelfTest = (&'static str, &'static str, fn(&Position) -> bool);

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const READY_TO_CASTLE: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";

const SELF_TESTS: [SelfTest; 10] = [
    ("e2 pawn has 2 legal moves", START, |at| targets(at, b"e2") == set(&[b"e3", b"e4"])),
    ("b1 knight has 2 legal moves", START, |at| targets(at, b"b1") == set(&[b"a3", b"c3"])),
    ("no check at start", START, |at| !at.in_check()),
    ("Fool's Mate detected", "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3", |at| {
        at.ending() == Some(Ending::Checkmate { winner: Side::Black })
    }),
    ("pinned rook stayed on file", "4k3/8/8/8/4r3/8/4R3/4K3 w - - 0 1", |at| {
        targets(at, b"e2") == set(&[b"e3", b"e4"])
    }),
    ("both castlings legal", READY_TO_CASTLE, |at| castlings(at) == 2),
    ("no castling in check (or fail above)", "4k3/4r3/8/8/8/8/8/R3K2R w KQ - 0 1", |at| castlings(at) == 0),
    ("en-passant offered", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", |at| targets(at, b"e5") == set(&[b"d6", b"e6"])),
    ("K vs K is draw", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", |at| at.ending() == Some(Ending::InsufficientMaterial)),
    ("kingside castle layout correct", READY_TO_CASTLE, |at| {
        let castled = at.after(Move::new(Square::named(b"e1"), Square::named(b"g1")));
        Some(castled) == Position::from_fen("4k3/8/8/8/8/8/8/R4RK1 b - - 1 1")
    }),
];

fn targets(position: &Position, from: &[u8; 2]) -> u64 {
    position.targets(Square::named(from))
}

fn castlings(position: &Position) -> u32 {
    (targets(position, b"e1") & set(&[b"c1", b"g1"])).count_ones()
}

fn set(names: &[&[u8; 2]]) -> u64 {
    names.iter().map(|name| Square::named(name).bit()).sum()
}

pub fn start_up(io: &mut Io) {
    say!(io, "=== OpenChess ===");
    say!(io, "Firmware: touchmove {}", env!("CARGO_PKG_VERSION"));
    run_self_tests(&SELF_TESTS, io);
    io.hardware.open_access_point("OpenChessBoard", "chess123");
    say!(io, "=== How to play ===");
    say!(io, "Set up the pieces, then put one on the white light for two players, or the blue one for the bot.");
    say!(io, "Lift a piece to see where it may go. To start again, put all 32 back.");
}

fn run_self_tests(tests: &[SelfTest], io: &mut Io) {
    say!(io, "=== ChessEngine self-tests ===");
    let mut failed = 0;
    for (number, (name, fen, holds)) in (1..).zip(tests) {
        let passed = Position::from_fen(fen).is_some_and(|position| holds(&position));
        failed += usize::from(!passed);
        say!(io, "{} T{number}: {name}", if passed { "PASS" } else { "FAIL" });
    }
    say!(io, "=== Self-tests complete: {}/{} passed ===", tests.len() - failed, tests.len());
    if failed > 0 {
        say!(io, "WARNING: {failed} engine self-tests FAILED");
        io.playlist.push(Animation::whole_board(RED, 5));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::animation::Playlist;
    use crate::{FLASH_PAGE, Frame, Hardware};

    impl Hardware for Vec<String> {
        fn print(&mut self, line: core::fmt::Arguments<'_>) {
            self.push(line.to_string());
        }
        fn show(&mut self, _: &Frame) {}
        fn read_flash(&mut self, _: usize, _: &mut [u8; FLASH_PAGE]) {}
        fn erase_flash(&mut self, _: usize) {}
        fn program_flash(&mut self, _: usize, _: &[u8; FLASH_PAGE]) {}
    }

    #[test]
    fn a_failed_self_test_warns_and_flashes_red_five_times() {
        let (mut lines, mut playlist) = (Vec::<String>::new(), Playlist::default());
        let (sensors, store) = (&Default::default(), &mut Default::default());
        let mut io = Io { now: 0, sensors, playlist: &mut playlist, store, hardware: &mut lines };
        run_self_tests(&[SELF_TESTS[0], ("check at start", START, Position::in_check)], &mut io);

        assert_eq!(lines[2], "FAIL T2: check at start");
        assert_eq!(lines[4], "WARNING: 1 engine self-tests FAILED");
        let mut frames: Vec<Frame> = (0..).map_while(|now| playlist.picture(now)).map(|shown| shown.frame()).collect();
        frames.dedup();
        assert_eq!(frames.iter().filter(|&frame| *frame == [RED; 64]).count(), 5);
    }
}
