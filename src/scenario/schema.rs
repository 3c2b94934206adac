//! A JSON Schema of the format, for editors. It is built from the reader's own lists of keys, so
//! the two cannot drift apart. Values are the reader's to judge.

use serde_json::{Value, json};

use super::{expect, script, step};
use crate::rules::Game;
use crate::spec;

const DESCRIPTIONS: &[(&str, &str)] = &[
    ("covers", "The clauses that this scenario puts to the test"),
    ("clock", "3m, 5m+3s, 30s/move or unlimited"),
    ("start", "A FEN, DFEN or SFEN, or {fen, charge}"),
    ("play", "One move or several, in SAN, UCI or USI; in Dice Chess one turn"),
    ("reject", "Moves that must be refused, with nothing changed"),
    ("wait", "Time that passes on the mover's clock: 2s, 500ms, 3:00"),
    ("roll", "The dice of a Dice Chess turn: NBK or [2, 3, 6]"),
    ("san", "How a library writes these moves: {e5d6: exd6}"),
    ("parse", "How a library reads these texts: {exd6: e5d6, Nf4: illegal}"),
    ("take-back", "Undo the last move, or this many"),
    ("record", "A game record for a library to read: {format, text, fen}"),
    ("expect", "What must hold now"),
    ("legal", "Exactly the legal moves"),
    ("includes", "Moves that are legal"),
    ("excludes", "Moves that are not legal"),
    ("outcome", "none, or {winner, reason}"),
    ("clocks", "{white: 2m58s, black: 3m}"),
    ("actors", "Who sends a server case's requests. With white and black among them, a game starts first"),
    ("save", "Names for values of the last answer: {id: /id}"),
    ("restart-bot", "Kills the bot under test, and starts it again"),
    ("bot-moves", "How many moves the bot under test must make"),
    ("leds", "The lit squares and their colours; every other square is off"),
];

pub fn schema() -> String {
    let mut step = object(&step::KEYS);
    step["properties"]["expect"] = object(&expect::KEYS);
    step["minProperties"] = 1.into();
    step["maxProperties"] = 1.into();
    let clause = json!({"enum": spec::clauses().map(|clause| clause.id).collect::<Vec<_>>()});

    let mut root = object(script::KEYS);
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "touchmove scenario".into();
    root["required"] = json!(["game", "steps"]);
    root["definitions"] = json!({"clause": clause});
    let (properties, clause) = (&mut root["properties"], json!({"$ref": "#/definitions/clause"}));
    properties["game"]["enum"] = json!(Game::ALL.map(Game::name));
    properties["covers"]["anyOf"] = json!([{"type": "array", "items": clause}, clause]);
    properties["steps"] = json!({"type": "array", "items": {"anyOf": [step, {"enum": *step::KEYS}]}});
    format!("{root:#}\n")
}

fn object(keys: &[&str]) -> Value {
    let describe = |key: &str| match DESCRIPTIONS.iter().find(|entry| entry.0 == key) {
        Some((_, description)) => json!({"description": description}),
        None => json!({}),
    };
    let properties: Value = keys.iter().map(|&key| (key, describe(key))).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}
