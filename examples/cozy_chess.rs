//! Certifies cozy-chess in process: `cargo test --example cozy_chess`.

use cozy_chess::{Board, util};
use touchmove::{Adapter, Observation, Refusal, Run, Start};

#[derive(Default)]
struct Cozy(Board);

impl Adapter for Cozy {
    fn start(&mut self, start: &Start) -> Result<Observation, Refusal> {
        // cozy-chess counts only 100 halfmoves, so the counters are neither given to it nor shown.
        let position = start.fen.split(' ').take(4).collect::<Vec<_>>().join(" ");
        self.0 = format!("{position} 0 1").parse().map_err(|_| Refusal::Illegal)?;
        Ok(observe(&self.0))
    }

    fn play(&mut self, mv: &str) -> Result<Observation, Refusal> {
        let mv = util::parse_uci_move(&self.0, mv).map_err(|_| Refusal::Illegal)?;
        self.0.try_play(mv).map(|()| observe(&self.0)).map_err(|_| Refusal::Illegal)
    }
}

fn observe(board: &Board) -> Observation {
    let position = board.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
    Observation::default().fen(position).check(!board.checkers().is_empty()).key(board.hash())
}

touchmove::harness!(Run::new().adapter::<Cozy>().certify("chess"));
