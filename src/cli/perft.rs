use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::console;
use crate::error::Error;
use crate::input::InputError;
use crate::rules::{self, Charge, DiceRevision, Game, Move, Rules, Setup};

/// Far past what can finish, except where nearly every move is forced.
const MAX_DEPTH: i64 = 64;

/// Count the move sequences of exactly DEPTH plies
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove perft chess 5 --divide")]
pub struct Args {
    #[arg(ignore_case = true)]
    game: Game,
    /// Plies to count. In Dice Chess a ply is a turn, and each of the 56 rolls is a branch where no dice are given
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_DEPTH))]
    depth: u32,
    /// Start from this FEN, DFEN or SFEN
    #[arg(long)]
    fen: Option<String>,
    /// The charge of c4, f4, c5 and f5, in wizard chess
    #[arg(long, value_name = "A,B,C,D", value_parser = charge)]
    charge: Option<Charge>,
    /// The edition of the Dice Chess rules
    #[arg(long, value_enum, default_value_t)]
    revision: DiceRevision,
    /// Show the count below each first move
    #[arg(long)]
    divide: bool,
    /// Threads to count on [default: one a core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let setup = Setup { game: self.game, fen: self.fen, charge: self.charge, revision: self.revision };
        let root = rules::open(&setup)
            .map_err(|error| InputError::new(format!("not a position of {}: {error}", self.game)))?;
        if self.divide && root.awaits_roll() {
            let hint = "give --fen with the dice as its seventh field, such as `… 0 1 PNB`".to_owned();
            return Err(InputError::new("there are no first moves to divide by until the dice are rolled")
                .hint(hint)
                .into());
        }
        let mut moves = root.legal();
        if self.depth == 0 || moves.is_empty() {
            console::out(format_args!("{}\n", root.perft(self.depth)));
            return Ok(ExitCode::SUCCESS);
        }
        moves.sort_unstable();
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let counts = count_below(&*root, &moves, self.depth - 1, jobs);
        if self.divide {
            console::out(moves.iter().zip(&counts).map(|(mv, nodes)| format!("{mv}: {nodes}\n")).collect::<String>());
        }
        console::out(format_args!("{}\n", counts.iter().sum::<u64>()));
        Ok(ExitCode::SUCCESS)
    }
}

fn charge(text: &str) -> Result<Charge, &'static str> {
    let values: Option<Vec<u8>> =
        text.trim_matches(['[', ']']).split(',').map(|value| value.trim().parse().ok()).collect();
    values.and_then(|values| values.try_into().ok()).ok_or("expected four numbers, such as 3,0,1,0")
}

/// The count below each move. Threads take the moves one at a time, since subtrees differ in size.
fn count_below(root: &dyn Rules, moves: &[Move], depth: u32, jobs: usize) -> Vec<u64> {
    let counts: Vec<AtomicU64> = moves.iter().map(|_| AtomicU64::new(0)).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < moves.len()) {
            counts[index].store(root.after(moves[index]).map_or(0, |game| game.perft(depth)), Ordering::Relaxed);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs.min(moves.len()) {
            // A thread that cannot be had leaves more for the others.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    counts.into_iter().map(AtomicU64::into_inner).collect()
}
