//! Adds questions for a rules library to a generated game.

use fastrand::Rng;

use crate::record;
use crate::rules::{Move, Rules};
use crate::scenario::{Action, Node, Scenario, Step};
use crate::spec::{Feature, RecordFormat, chess};

/// One in this many set-up games is asked about. Every game from the initial position is.
const ONE_IN: usize = 2;
/// How many moves of one position are written or read.
const MOVES_ASKED: usize = 3;

/// Gives `scenario` steps for one of `features`, so that what goes wrong after them has one suspect.
pub fn add(scenario: &mut Scenario, features: &[Feature], rng: &mut Rng) -> Option<()> {
    let is_played_from_start = scenario.setup.fen.is_none();
    let suits = |feature: &&Feature| match feature {
        Feature::Key => false,
        // Whether a game could reach a composed position is hard to know.
        Feature::Validate => is_played_from_start,
        _ => is_played_from_start || rng.usize(..ONE_IN) == 0,
    };
    let suited: Vec<Feature> = features.iter().filter(suits).copied().collect();
    let (records, others): (Vec<_>, Vec<_>) = suited.into_iter().partition(|it| matches!(it, Feature::Record(_)));
    let (game, feature) = (scenario.game(), rng.choice(others));
    let mut rules = crate::rules::open(&scenario.setup).ok()?;
    let (mut steps, mut moves) = (Vec::new(), Vec::new());
    for step in &scenario.steps {
        if let Action::Play(text) = &step.action {
            let mv = rules.read_move(text).ok()?;
            if moves.len() < 3 || rules.special_move(mv).is_some() || rng.u8(..8) == 0 {
                let asked = feature.map(|feature| questions(feature, &*rules, mv, rng)).unwrap_or_default();
                steps.extend(asked.into_iter().filter_map(|(key, value)| Step::new(key, value, game).ok()));
            }
            rules.play(mv).ok()?;
            moves.push(mv);
        }
        steps.push(step.clone());
    }
    for feature in records {
        let Feature::Record(format) = feature else { continue };
        if !moves.is_empty() && (is_played_from_start || rng.u8(..4) == 0) {
            steps.extend(Step::new("record", written(scenario, format, &moves, &*rules, rng), game));
        }
    }
    scenario.steps = steps;
    Some(())
}

/// The steps to take before `next` is played.
fn questions(feature: Feature, rules: &dyn Rules, next: Move, rng: &mut Rng) -> Vec<(&'static str, Node)> {
    let map = |pairs: Vec<(String, String)>| {
        Node::from_map(pairs.iter().map(|(key, value)| (&**key, Node::from_text(value))))
    };
    let mut moves = rules.legal();
    rng.shuffle(&mut moves);
    // The longer its SAN, the more rules a move involves.
    moves.sort_by_cached_key(|&mv| {
        (mv != next, rules.special_move(mv).is_none(), std::cmp::Reverse(rules.notation(mv).len()))
    });
    moves.truncate(MOVES_ASKED);
    let with_san = moves.iter().map(|&mv| (mv.to_string(), rules.notation(mv)));
    match feature {
        Feature::San => vec![("san", map(with_san.collect()))],
        Feature::Parse => vec![("parse", map(with_san.map(|(mv, san)| (san, mv)).collect()))],
        Feature::Validate => vec![("valid", Node::from_text(rules.fen()))],
        Feature::Undo => {
            let first = moves[rng.usize(..moves.len().min(2))];
            let reply = rules
                .after(first)
                .ok()
                .filter(|it| it.outcome().is_none() && rng.bool())
                .and_then(|it| rng.choice(it.legal()));
            let line: Vec<Move> = [first].into_iter().chain(reply).collect();
            let back = line.iter().map(|_| ("take-back", Node::NULL));
            line.iter().map(|mv| ("play", Node::from_text(mv))).chain(back).collect()
        }
        Feature::Key | Feature::Record(_) => Vec::new(),
    }
}

/// The game as a record that puts one clause of its format to the test.
fn written(scenario: &Scenario, format: RecordFormat, moves: &[Move], end: &dyn Rules, rng: &mut Rng) -> Node {
    let [plain, with_setup] = [false, true].map(|has_setup| record::write::plain_clause(format, has_setup));
    let clauses = scenario.game().spec().clauses_of(Feature::Record(format));
    let clauses: Vec<_> =
        clauses.filter(|it| ![with_setup, chess::PGN_ILLEGAL, chess::PGN_TAG_LAYOUT].contains(it)).collect();
    let clause = if scenario.setup.fen.is_some() { with_setup } else { rng.choice(clauses).unwrap_or(plain) };
    let text = record::write::record(format, &scenario.setup, moves, clause, rng);
    // Not every format keeps the move number.
    let fen = end.fen().split(' ').take(if format == RecordFormat::Pgn { 6 } else { 3 }).collect::<Vec<_>>().join(" ");
    let fields = [("format", format.name()), ("clause", clause.id), ("fen", &fen), ("text", &text)];
    Node::from_map(fields.map(|(key, value)| (key, Node::from_text(value))))
}
