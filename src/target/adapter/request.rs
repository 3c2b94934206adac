//! A request, as an adapter reads it.

use serde::Deserialize;

use crate::rules::Charge;
use crate::spec::RecordFormat;

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Request {
    Start {
        game: String,
        fen: Option<String>,
        charge: Option<Charge>,
        revision: Option<String>,
    },
    Play {
        r#move: String,
    },
    Perft {
        depth: u32,
    },
    San {
        r#move: String,
    },
    Parse {
        text: String,
    },
    Undo,
    Validate {
        game: String,
        fen: String,
    },
    Record {
        game: String,
        format: RecordFormat,
        text: String,
    },
    #[serde(other)]
    Other,
}
