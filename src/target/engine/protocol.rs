//! The words and clauses in which UCI and USI differ.

use std::fmt;

use crate::rules::{Game, Move};
use crate::spec::{ClauseId, chess, shogi};

#[derive(Debug)]
pub struct Protocol {
    /// The command that opens a session.
    pub name: &'static str,
    pub game: Game,
    fen: &'static str,
    /// The limit of `go` that gives one move so many milliseconds.
    pub move_time: &'static str,
    /// A level position that no opening book has.
    pub middle_game: &'static str,
    pub clauses: Clauses,
}

#[derive(Debug)]
pub struct Clauses {
    pub id: ClauseId,
    pub ready: ClauseId,
    pub bestmove: ClauseId,
    pub stop: ClauseId,
    pub long_game: ClauseId,
    pub infinite: ClauseId,
    pub ready_in_search: ClauseId,
    pub info: ClauseId,
    pub unknown: ClauseId,
    pub white_space: ClauseId,
    pub quit: ClauseId,
    pub legal: ClauseId,
    pub only_move: ClauseId,
    pub game_over: ClauseId,
    pub mate: ClauseId,
}

macro_rules! clauses_of {
    ($spec:ident) => {
        Clauses {
            id: $spec::ENGINE_ID,
            ready: $spec::ENGINE_READY,
            bestmove: $spec::ENGINE_BESTMOVE,
            stop: $spec::ENGINE_STOP,
            long_game: $spec::ENGINE_LONG_GAME,
            infinite: $spec::ENGINE_INFINITE,
            ready_in_search: $spec::ENGINE_READY_IN_SEARCH,
            info: $spec::ENGINE_INFO,
            unknown: $spec::ENGINE_UNKNOWN,
            white_space: $spec::ENGINE_WHITE_SPACE,
            quit: $spec::ENGINE_QUIT,
            legal: $spec::SEARCH_LEGAL,
            only_move: $spec::SEARCH_ONLY_MOVE,
            game_over: $spec::SEARCH_GAME_OVER,
            mate: $spec::SEARCH_MATE,
        }
    };
}

pub static UCI: Protocol = Protocol {
    name: "uci",
    game: Game::Chess,
    fen: "fen",
    move_time: "movetime",
    middle_game: "r1bq1rk1/1pp2ppp/p1np1n2/4p3/P3P2P/2PP1N2/1P1N1PP1/R1BQ1RK1 w - - 0 11",
    clauses: clauses_of!(chess),
};
pub static USI: Protocol = Protocol {
    name: "usi",
    game: Game::Shogi,
    fen: "sfen",
    move_time: "btime 0 wtime 0 byoyomi",
    middle_game: "ln1g1gsnl/1r1s1k1b1/1ppppp1p1/p5p1p/9/P1P3P1P/1P1PPP1P1/1BK1GS1R1/LNSG3NL b - 1",
    clauses: clauses_of!(shogi),
};

impl Protocol {
    /// Both protocols promise the word `startpos` for a game from the start.
    pub fn position(&self, fen: &str) -> PositionCommand {
        let start = if fen == self.game.initial_fen() { "startpos".into() } else { format!("{} {fen}", self.fen) };
        PositionCommand { text: format!("position {start}"), has_moves: false }
    }

    pub fn startpos(&self) -> PositionCommand {
        self.position(self.game.initial_fen())
    }

    pub fn new_game(&self) -> String {
        format!("{}newgame", self.name)
    }
}

/// The `position` command for a game so far.
#[derive(Debug, Clone)]
pub struct PositionCommand {
    text: String,
    pub has_moves: bool,
}

impl PositionCommand {
    pub fn push(&mut self, mv: Move) {
        self.text.extend([if self.has_moves { " " } else { " moves " }, mv.as_str()]);
        self.has_moves = true;
    }
}

impl fmt::Display for PositionCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[test]
fn the_initial_position_is_sent_as_startpos() {
    assert_eq!(USI.startpos().to_string(), "position startpos");
    let mut position = UCI.position("7k/8/8/8/8/8/8/K7 w - - 0 1");
    ["a1a2", "h8h7"].into_iter().filter_map(Move::new).for_each(|mv| position.push(mv));
    assert_eq!(position.to_string(), "position fen 7k/8/8/8/8/8/8/K7 w - - 0 1 moves a1a2 h8h7");
}
