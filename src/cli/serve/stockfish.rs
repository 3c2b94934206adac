use std::process::ExitCode;

use super::Listening;
use crate::error::Error;
use crate::scenario::Document;
use crate::scenario::board::BoardStep;
use crate::stockfish::{Answer, Engine, Reply, router};

/// The Stockfish web API that OpenChess boards ask for moves
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  touchmove serve stockfish --port 8080 --reply illegal --reply '{reply: e7e5, after: 20s}'"
)]
pub struct Args {
    #[command(flatten)]
    listening: Listening,
    /// The replies to the first requests, each as in a scenario's `engine` step. Later ones get a legal move
    #[arg(long = "reply", value_name = "REPLY", value_parser = read_reply)]
    replies: Vec<Reply>,
}

fn read_reply(text: &str) -> Result<Reply, String> {
    let step = Document::new("--reply", text).read(|node| Ok(BoardStep::read("engine", &node)));
    match step.map_err(|error| error.to_string())?.map_err(|problem| problem.cause)? {
        BoardStep::Engine { answer, after, .. } if Answer::from(&answer) != Answer::Refusal => {
            Ok(Reply { answer: Answer::from(&answer), delay: after })
        }
        _ => Err("to have connections refused, stop the service".into()),
    }
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let mut engine = Engine::default();
        self.replies.into_iter().for_each(|reply| engine.script(reply));
        self.listening.serve(router(engine))
    }
}
