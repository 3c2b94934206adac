//! Checks a scenario's own statements against the reference. Every target is compared with the
//! reference anyway, so this pins them all.

use super::Ending;
use super::compare::{LastMove, ending, moves, position};
use crate::finding::{Divergence, Stop};
use crate::input::nearest;
use crate::rules::{Claim, Clocks, Move, Referee, Rules, Topic};
use crate::scenario::{Expected, Scenario};
use crate::spec::{ClauseId, Field, Level};

pub(super) enum Unmet {
    Differs(Box<Divergence>),
    /// The expectation makes no sense here, for this reason.
    Senseless(String),
}

impl Unmet {
    pub fn into_stop(self, bad_input: impl FnOnce(String) -> Stop) -> Stop {
        match self {
            Self::Differs(divergence) => Stop::Diverged(divergence),
            Self::Senseless(cause) => bad_input(cause),
        }
    }
}

/// What a wrong expectation said, what the reference has, and the clause that decides it.
struct Difference {
    what: String,
    stated: String,
    found: String,
    clause: ClauseId,
    squares: Vec<String>,
}

fn differs(
    what: impl Into<String>,
    stated: impl ToString,
    found: impl ToString,
    clause: ClauseId,
) -> Option<Difference> {
    let (stated, found) = (stated.to_string(), found.to_string());
    (stated != found).then(|| Difference { what: what.into(), stated, found, clause, squares: Vec::new() })
}

pub(super) fn check(expected: &Expected, game: &Referee, last: LastMove<'_>, scenario: &Scenario) -> Result<(), Unmet> {
    let Some(difference) = difference(expected, game, last).map_err(Unmet::Senseless)? else { return Ok(()) };
    let Difference { what, stated, found, clause, squares } = difference;
    let clause = if scenario.covers.contains(&clause) {
        clause
    } else {
        scenario.clause_for(expected.field()).unwrap_or(clause)
    };
    let message = match expected {
        Expected::Fen(_) | Expected::Legal(_) => what,
        _ => format!("{what}: expected {stated}, found {found}"),
    };
    let divergence = mistake_in(scenario, clause, expected.field(), message).values(stated, found);
    Err(Unmet::Differs(divergence.on_board(game.rules().diagram(), squares).into()))
}

/// The scenario contradicts the reference. Each such scenario is a finding of its own.
pub(super) fn mistake_in(scenario: &Scenario, clause: ClauseId, field: Field, message: String) -> Divergence {
    Divergence::new(clause, field, message).kind(format!("expectation of {}", scenario.name)).level(Level::Must)
}

fn difference(expected: &Expected, game: &Referee, last: LastMove<'_>) -> Result<Option<Difference>, String> {
    let rules = game.rules();
    // A comparison treats the scenario as a target, so its two sides are the other way round.
    let reversed = |what: String, divergence: Box<Divergence>| Difference {
        what,
        clause: divergence.clause,
        stated: divergence.actual,
        found: divergence.expected,
        squares: divergence.board.map(|board| board.marked).unwrap_or_default(),
    };
    Ok(match expected {
        Expected::Fen(fen) => position::fen(rules, fen, last)
            .into_iter()
            .next()
            .map(|(_, d)| reversed("the position is not the expected one".into(), d.into())),
        Expected::Turn(side) => differs("the side to move", side, rules.turn(), rules.clause(Topic::Setup)),
        Expected::Charge(charge) => {
            rules.charge().ok_or("only wizard chess has charge")?;
            position::charge(rules, *charge, last).err().map(|d| reversed("the charge".into(), d))
        }
        Expected::Legal(moves) => {
            let mut stated: Vec<String> =
                moves.iter().map(|text| rules.read_move(text).map_or(text.clone(), |mv| mv.to_string())).collect();
            stated.sort_unstable();
            stated.dedup();
            let wrong = moves::list(rules, &stated);
            let told = wrong.iter().map(|wrong| wrong.divergence.message.trim_start_matches("legal moves differ: "));
            let told = told.collect::<Vec<_>>().join("; ");
            let told = told.replace("missing", "not expected but legal:").replace("extra", "expected but illegal:");
            let first = wrong.into_iter().next();
            first.map(|wrong| reversed(format!("legal moves differ: {told}"), wrong.divergence.into()))
        }
        Expected::Includes(moves) => moves.iter().find_map(|text| {
            let refusal = rules.read_move(text).and_then(|mv| rules.after(mv)).err()?;
            differs(text, "legal", format!("illegal ({refusal})"), refusal.clause)
        }),
        Expected::Excludes(moves) => moves.iter().find_map(|text| {
            let mv = rules.read_move(text).ok().filter(|&mv| rules.after(mv).is_ok())?;
            differs(text, "illegal", "legal", moves::allowing_clause(rules, mv))
        }),
        Expected::Check(check) => differs("check", check, rules.in_check(), rules.check_clause()),
        Expected::InPlay => differs(
            "the outcome",
            Ending::describe(None::<Ending>),
            Ending::describe(game.outcome()),
            ending::outcome_clause(game, None),
        ),
        Expected::Over { winner, reason } => {
            let found = game.outcome();
            let holds = found.is_some_and(|found| {
                winner.is_none_or(|w| w == found.winner) && reason.is_none_or(|r| r == found.reason)
            });
            let ending = Ending { winner: winner.flatten(), reason: *reason };
            let stated =
                winner.map_or_else(|| reason.map_or("an end", |reason| reason.name()).into(), |_| ending.to_string());
            differs("the outcome", stated, Ending::describe(found), ending::outcome_clause(game, Some(ending)))
                .filter(|_| !holds)
        }
        Expected::Claims(claims) => Claim::ALL
            .into_iter()
            .find_map(|claim| ending::claim(rules, claim, claims).err())
            .map(|d| reversed("the claims".into(), d)),
        Expected::Clock(side, left) => {
            let clocks = game.clocks().ok_or("`clocks` is expected, but the scenario has no `clock`")?;
            differs(
                format!("{side}'s clock"),
                Clocks::text(*left),
                Clocks::text(clocks.left(*side)),
                game.clock_clause(left.abs_diff(clocks.left(*side))),
            )
        }
        Expected::Notation(stated) => {
            let (before, mv) = last.ok_or("`notation` is expected, but no move has been played")?;
            differs("the last move's notation", stated, before.notation(mv), rules.clause(Topic::Notation))
        }
        Expected::Perft { depth, nodes } => {
            differs(format!("perft {depth}"), nodes, rules.perft(*depth), rules.clause(Topic::Setup))
        }
        Expected::Board(_) | Expected::Wire(_) | Expected::Practice(_) => None,
    })
}

/// A `reject` of a move that the reference allows.
pub(super) fn legal_after_all(rules: &dyn Rules, text: &str, scenario: &Scenario) -> Divergence {
    let mv = rules.read_move(text).unwrap_or(Move::PASS);
    let clause = scenario.clause_for(Field::Move).unwrap_or_else(|| moves::allowing_clause(rules, mv));
    mistake_in(scenario, clause, Field::Move, format!("{text} should be refused, but the reference allows it"))
        .values(format!("{text} refused"), format!("{text} accepted"))
        .on_board(rules.diagram(), mv.squares())
}

/// What to tell someone who wrote `text`, which is no move here.
pub(super) fn suggest_move(rules: &dyn Rules, text: &str) -> String {
    let names: Vec<String> =
        rules.legal().into_iter().take(600).flat_map(|mv| [rules.notation(mv), mv.to_string()]).collect();
    match nearest(text, names.iter().map(String::as_str)) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the position is {}", rules.fen()),
    }
}
