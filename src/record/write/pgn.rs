//! PGN, by the standard of 1994.

use fastrand::Rng;

use super::Ply;
use crate::rules::{Move, Rules, Side};
use crate::spec::{ClauseId, chess};

const LINE_WIDTH: usize = 79;
const COMMENTS: [&str; 6] =
    ["{Better is Nf3}", "{ 1-0 was near }", "{a) or (b; either}", "{two\nlines}", "{[%clk 0:03:00]}", "; or {e4 ( *\n"];
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
const ODD_TAGS: [&str; 4] = [
    r#"[Annotator "The \"Open\" [rapid]"]"#,
    r#"[Opening "1. e4 {main} (0-1); *"]"#,
    r#"[Source_File "C:\\games\\"]"#,
    r#"[Board ""]"#,
];

pub(super) fn write(
    setup: Option<&dyn Rules>,
    plies: &[Ply],
    end: &dyn Rules,
    clause: ClauseId,
    rng: &mut Rng,
) -> String {
    let result = match end.outcome().map(|outcome| outcome.winner) {
        Some(Some(Side::White)) => "1-0",
        Some(Some(Side::Black)) => "0-1",
        Some(None) => "1/2-1/2",
        None => ["*", "1-0", "0-1", "1/2-1/2"][rng.usize(..4)],
    };
    let roster =
        [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
    let mut tags: Vec<String> =
        roster.into_iter().chain([("Result", result)]).map(|(name, value)| format!("[{name} \"{value}\"]")).collect();
    if clause == chess::PGN_TAGS {
        tags.extend(ODD_TAGS.into_iter().filter(|_| rng.bool()).map(str::to_owned));
        rng.shuffle(&mut tags);
    }
    tags.extend(setup.iter().flat_map(|start| ["[SetUp \"1\"]".to_owned(), format!("[FEN \"{}\"]", start.fen())]));

    let (mut tokens, mut was_interrupted) = (Vec::new(), true);
    let (numbering, line_end) = match clause {
        chess::PGN_LAYOUT => (rng.usize(..4), ["\n", "\r\n"][rng.usize(..2)]),
        _ => (0, "\n"),
    };
    for Ply { before, mv } in plies {
        let (number, san) = (before.move_number(), before.notation(*mv));
        let mut token = match (numbering, before.turn()) {
            (0, _) => numbered(&**before, *mv, was_interrupted),
            (1, Side::White) => format!("{number}.{san}"),
            (2, Side::White) => format!("{number}\t{san}"),
            _ => san,
        };
        let aside = match clause {
            _ if rng.u8(..4) > 0 => None,
            chess::PGN_COMMENTS => Some(COMMENTS[rng.usize(..COMMENTS.len())].to_owned()),
            chess::PGN_ESCAPE => Some("\n% 1. e4 { (\n".into()),
            chess::PGN_VARIATIONS => variation(&**before, 2, rng),
            chess::PGN_ANNOTATIONS if rng.bool() => Some(format!("${}", rng.u8(1..140))),
            chess::PGN_ANNOTATIONS => {
                token += SUFFIXES[rng.usize(..SUFFIXES.len())];
                None
            }
            _ => None,
        };
        was_interrupted = aside.is_some();
        tokens.extend([token].into_iter().chain(aside));
    }
    tokens.push(result.into());
    format!("{}\n\n{}\n", tags.join("\n"), wrapped(&tokens)).replace('\n', line_end)
}

/// Black's move has its number only where something has come between it and White's.
fn numbered(before: &dyn Rules, mv: Move, was_interrupted: bool) -> String {
    let (number, san) = (before.move_number(), before.notation(mv));
    match before.turn() {
        Side::White => format!("{number}. {san}"),
        Side::Black if was_interrupted => format!("{number}... {san}"),
        Side::Black => san,
    }
}

/// A few moves in place of the one just written, with variations of their own to this `depth`.
fn variation(before: &dyn Rules, depth: u32, rng: &mut Rng) -> Option<String> {
    let (mut game, mut tokens, mut was_interrupted) = (dyn_clone::clone_box(before), Vec::new(), true);
    for _ in 0..rng.usize(1..4) {
        let Some(mv) = rng.choice(game.legal()) else { break };
        tokens.push(numbered(&*game, mv, was_interrupted));
        let nested = (depth > 0 && rng.u8(..3) == 0).then(|| variation(&*game, depth - 1, rng)).flatten();
        was_interrupted = nested.is_some();
        tokens.extend(nested);
        game.play(mv).ok()?;
    }
    Some(format!("({})", tokens.join(" ")))
}

fn wrapped(tokens: &[String]) -> String {
    let mut text = String::new();
    for token in tokens {
        let width = text.len() - text.rfind('\n').map_or(0, |end| end + 1);
        // An empty line would end the game.
        let token = if width == 0 { token.trim_start() } else { token };
        if width > 0 && !token.starts_with('\n') {
            text.push(if width + token.len() < LINE_WIDTH { ' ' } else { '\n' });
        }
        text += token;
    }
    text
}
