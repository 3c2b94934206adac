//! Compares an observation with the reference, accepting whatever the specs leave open.

use super::{Act, Cue, Ending, Observation};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Claim, ClauseId, Clocks, Diagram, Move, Outcome, Reason, Referee, Refusal, Rules, Side, Topic};
use crate::spec::{self, Field, Level};

/// The last move, and the game before it.
pub(super) type LastMove<'a> = Option<(&'a dyn Rules, Move)>;

/// What comparing needs to remember from one act to the next.
#[derive(Debug, Default)]
pub(super) struct Comparison {
    /// A draw by rule that the scenario has reached. A target may stop there, or play on.
    drawn: Option<Outcome>,
}

impl Comparison {
    pub fn compare(&mut self, cue: Cue<'_>, seen: &Observation, evidence: &mut Evidence) -> Result<(), Stop> {
        let (game, rules) = (cue.after, cue.after.rules());
        if let Some(accepted) = seen.accepted {
            self.compare_acceptance(cue, accepted)?;
            evidence.compared(Field::Move);
        }
        let last: LastMove<'_> = if let Act::Play(mv) = cue.act { Some((cue.before.rules(), mv)) } else { None };
        let stopped = self.drawn.is_some() && seen.outcome.flatten().is_some_and(|ending| ending.winner.is_none());
        let over = stopped || game.outcome().is_some();
        let listed = seen
            .legal
            .as_deref()
            .filter(|legal| !rules.awaits_roll() && !(legal.is_empty() && (over || self.drawn.is_some())));

        let mut findings = Findings { evidence, found: Vec::new() };
        findings.add(Field::Fen, seen.fen.as_deref().map(|fen| position(rules, fen, last)));
        findings
            .add(Field::Charge, seen.charge.zip(rules.charge()).map(|(charge, _)| self::charge(rules, charge, last)));
        // With another position on the board, nothing else is worth comparing.
        if findings.found.is_empty() {
            findings.add(Field::Legal, listed.map(|legal| move_list(rules, legal)));
            findings.add(Field::Perft, seen.nodes.map(|count| move_count(rules, count)));
            findings.add(Field::Check, seen.check.map(|check| self::check(rules, check)));
            findings.add(
                Field::Clocks,
                game.clocks().zip(seen.clocks).map(|(ours, theirs)| clocks(rules, ours, theirs, seen)),
            );
            findings.add(Field::Outcome, seen.outcome.filter(|_| !stopped).map(|ending| outcome(game, ending)));
            findings
                .add(Field::Claims, seen.claims.as_deref().filter(|_| !over).map(|claims| self::claims(rules, claims)));
        }
        self.drawn = self.drawn.or(rules.outcome().filter(|outcome| outcome.winner.is_none()));
        findings.settle(cue)
    }

    fn compare_acceptance(&self, cue: Cue<'_>, accepted: bool) -> Result<(), Stop> {
        let rules = cue.before.rules();
        let (clause, message, text) = match (cue.act, accepted, self.drawn) {
            (Act::Play(_), false, Some(draw)) => {
                return Err(Stop::Ended(format!("the target ended the game as {draw}, where the scenario plays on")));
            }
            (Act::Play(mv), false, None) => (
                allowing_clause(rules, mv),
                format!("the legal move {} was refused", name(mv.as_str())),
                mv.to_string(),
            ),
            (Act::Reject(text, refusal), true, _) => {
                (refusal.clause, format!("the illegal move {} was accepted: {refusal}", name(text)), text.to_owned())
            }
            _ => return Ok(()),
        };
        let word = |accepted: bool| format!("{} {}", name(&text), if accepted { "accepted" } else { "refused" });
        let mut divergence = Divergence::new(clause, Field::Move, message).values(word(!accepted), word(accepted));
        divergence.fen = rules.fen();
        Err(divergence.on_board(rules.diagram(), squares([&text])).into())
    }
}

struct Findings<'a> {
    evidence: &'a mut Evidence,
    found: Vec<(Field, Divergence)>,
}

impl Findings<'_> {
    fn add(&mut self, field: Field, compared: Option<Result<(), Box<Divergence>>>) {
        if let Some(result) = compared {
            self.evidence.compared(field);
            self.found.extend(result.err().map(|divergence| (field, *divergence)));
        }
    }

    /// A failure ends the replay. So does a warning, if it leaves the two games in different states.
    fn settle(mut self, cue: Cue<'_>) -> Result<(), Stop> {
        // A ruling that goes the other way also changes what follows from it, such as a stalemate.
        let excused = self.found.first().is_some_and(|(field, first)| !first.fails() && *field != Field::Claims);
        for (field, mut divergence) in self.found.drain(..) {
            if let (Act::Reject(text, _), Field::Fen | Field::Charge) = (cue.act, field) {
                let clause = cue.after.rules().clause(Topic::Unchanged);
                let message = format!("{} was refused, but the position changed", name(text));
                divergence = Divergence { clause: clause.into(), level: Level::Must, message, ..divergence };
            } else if excused {
                divergence.level = Level::Should;
            }
            if divergence.fails() || !matches!(field, Field::Legal | Field::Check | Field::Claims) {
                return Err(divergence.into());
            }
            self.evidence.breach(divergence);
            if excused {
                break;
            }
        }
        Ok(())
    }
}

pub(super) type Compared = Result<(), Box<Divergence>>;

fn name(mv: &str) -> &str {
    if mv.is_empty() { "pass" } else { mv }
}

fn squares<'a>(moves: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let moves = moves.into_iter().take(4).filter_map(|text| Move::new(text));
    moves.flat_map(|mv| mv.squares().map(str::to_owned).collect::<Vec<_>>()).collect()
}

/// The most particular clause that a legal move rests on.
pub(super) fn allowing_clause(rules: &dyn Rules, mv: Move) -> ClauseId {
    rules.clauses_of(mv).first().copied().unwrap_or(rules.clause(Topic::Notation))
}

pub(super) fn position(rules: &dyn Rules, fen: &str, last: LastMove<'_>) -> Compared {
    rules.check_fen(fen, last).map_err(|Refusal { clause, reason }| {
        let (ours, theirs) = (rules.diagram(), Diagram::of_fen(fen).unwrap_or_default());
        let differing: Vec<String> =
            ours.squares().zip(theirs.squares()).filter(|(a, b)| a != b).map(|(a, _)| a.0).collect();
        let divergence = Divergence::new(clause, Field::Fen, format!("the position differs: {reason}"));
        divergence.values(rules.fen(), fen).on_board(ours, differing).into()
    })
}

pub(super) fn charge(rules: &dyn Rules, charge: [u8; 4], last: LastMove<'_>) -> Compared {
    rules.check_charge(charge, last).map_err(|Refusal { clause, reason }| {
        let divergence = Divergence::new(clause, Field::Charge, format!("the charge differs: {reason}"));
        divergence.values(format!("{:?}", rules.charge().unwrap_or_default()), format!("{charge:?}")).into()
    })
}

pub(super) fn move_list(rules: &dyn Rules, listed: &[String]) -> Compared {
    let mut legal = rules.legal();
    legal.sort_unstable();
    let mut listed: Vec<&str> = listed.iter().map(String::as_str).collect();
    listed.sort_unstable();
    if legal.iter().map(Move::as_str).eq(listed.iter().copied()) {
        return Ok(());
    }
    let notation = rules.clause(Topic::Notation);
    let forbidding = |text: &str| {
        rules.read_move(text).and_then(|mv| rules.after(mv)).err().map_or(notation, |refusal| refusal.clause)
    };
    let is_legal = |text: &&str| legal.binary_search_by(|mv| mv.as_str().cmp(text)).is_ok();
    let missing: Vec<Move> = legal.iter().copied().filter(|mv| listed.binary_search(&mv.as_str()).is_err()).collect();
    let extra: Vec<&str> = listed.iter().copied().filter(|text| !is_legal(text)).collect();
    let twice: Vec<&str> = listed.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();

    // Dice trees can differ in thousands of turns; a sample names the cause as well.
    let mut blamed: Vec<(ClauseId, &str)> = extra.iter().take(64).map(|text| (forbidding(text), *text)).collect();
    let resting: Vec<Vec<ClauseId>> = missing.iter().take(64).map(|&mv| rules.clauses_of(mv)).collect();
    let shared =
        resting.first().and_then(|first| first.iter().copied().find(|id| resting.iter().all(|all| all.contains(id))));
    // A ruling that goes the other way must not be blamed on a stated rule that its moves also rest on.
    let own = |clauses: &[ClauseId]| clauses.first().copied().unwrap_or(notation);
    let cause = |clauses: &[ClauseId]| shared.filter(|_| is_must(own(clauses))).unwrap_or(own(clauses));
    blamed.extend(resting.iter().zip(&missing).map(|(clauses, mv)| (cause(clauses), mv.as_str())));
    blamed.extend(twice.first().map(|text| {
        (
            allowing_clause(
                rules,
                Move::new(text).filter(|_| is_legal(text)).or(legal.first().copied()).unwrap_or(Move::PASS),
            ),
            *text,
        )
    }));
    let weight =
        |(clause, _): &&(ClauseId, &str)| (is_must(clause), blamed.iter().filter(|other| other.0 == *clause).count());
    let clause = blamed.iter().rev().max_by_key(weight).map_or(notation, |blame| blame.0);
    let in_question: Vec<String> =
        blamed.iter().filter(|blame| blame.0 == clause).map(|blame| blame.1.to_owned()).collect();

    let missing: Vec<&str> = missing.iter().map(Move::as_str).collect();
    let parts = [("missing", &missing), ("extra", &extra), ("listed twice", &twice)];
    let parts: Vec<String> = parts
        .iter()
        .filter(|(_, moves)| !moves.is_empty())
        .map(|(word, moves)| format!("{word} {}", some_of(moves)))
        .collect();
    let separator = if listed.iter().any(|text| text.contains(' ')) { ", " } else { " " };
    let divergence = Divergence::new(clause, Field::Legal, format!("legal moves differ: {}", parts.join("; ")));
    let expected = legal.iter().map(Move::as_str).collect::<Vec<_>>().join(separator);
    Err(divergence.values(expected, listed.join(separator)).on_board(rules.diagram(), squares(&in_question)).into())
}

fn move_count(rules: &dyn Rules, count: u64) -> Compared {
    let ours = rules.perft(1);
    if count == ours {
        return Ok(());
    }
    let message = format!("it counts {count} legal moves, not {ours}, and does not list them");
    Err(Divergence::new(rules.clause(Topic::Setup), Field::Perft, message).values(ours, count).into())
}

fn is_must(clause: ClauseId) -> bool {
    spec::clause(clause).is_none_or(|clause| clause.level == Level::Must)
}

fn some_of(moves: &[&str]) -> String {
    const SHOWN: usize = 6;
    let shown = moves.iter().take(SHOWN).map(|text| name(text)).collect::<Vec<_>>().join(", ");
    if moves.len() > SHOWN { format!("{shown} and {} more", moves.len() - SHOWN) } else { shown }
}

pub(super) fn check(rules: &dyn Rules, check: bool) -> Compared {
    if check == rules.in_check() {
        return Ok(());
    }
    let message = format!("{} is {}in check", rules.turn(), if check { "not " } else { "" });
    Err(Divergence::new(rules.check_clause(), Field::Check, format!("check differs: {message}"))
        .values(!check, check)
        .into())
}

fn clocks(rules: &dyn Rules, ours: Clocks, theirs: Clocks, seen: &Observation) -> Compared {
    let Some(side) =
        Side::ALL.into_iter().find(|&side| ours.left(side).abs_diff(theirs.left(side)) > seen.clock_tolerance)
    else {
        return Ok(());
    };
    let mut message =
        format!("{side}'s clock shows {}, not {}", Clocks::text(theirs.left(side)), Clocks::text(ours.left(side)));
    if !seen.clock_tolerance.is_zero() {
        message += &format!(" (the tolerance is {})", Clocks::text(seen.clock_tolerance));
    }
    Err(Divergence::new(rules.clause(Topic::Clock), Field::Clocks, message).values(ours, theirs).into())
}

fn outcome(game: &Referee, theirs: Option<Ending>) -> Compared {
    let (ours, rules) = (game.outcome(), game.rules());
    let agree = match (ours, theirs) {
        (None, None) => true,
        (Some(ours), Some(theirs)) => {
            ours.winner == theirs.winner && theirs.reason.is_none_or(|reason| reason_fits(rules, ours, reason))
        }
        _ => false,
    };
    if agree {
        return Ok(());
    }
    let (expected, actual) = (Ending::describe(ours), Ending::describe(theirs));
    let divergence = Divergence::new(
        outcome_clause(game, theirs),
        Field::Outcome,
        format!(
            "the outcome differs: {actual}, where {}",
            match ours {
                Some(_) => format!("it should be: {expected}"),
                None => expected.clone(),
            }
        ),
    );
    Err(divergence.values(expected, actual).into())
}

/// Several draws can hold at once, and the specs do not all say which is named.
fn reason_fits(rules: &dyn Rules, ours: Outcome, theirs: Reason) -> bool {
    match theirs {
        _ if theirs == ours.reason => true,
        Reason::Stalemate => ours.reason != Reason::Checkmate && rules.legal().is_empty(),
        // Shogi has no stalemate: a side that cannot move has lost all the same.
        Reason::Checkmate => ours.reason == Reason::Stalemate && ours.winner.is_some(),
        _ => ours.winner.is_none(),
    }
}

pub(super) fn outcome_clause(game: &Referee, theirs: Option<Ending>) -> ClauseId {
    let guess = |ending: Ending| match (ending.winner, game.rules().claims().first()) {
        (Some(_), _) => Reason::Checkmate,
        (None, Some(claim)) => claim.reason(),
        (None, None) => Reason::InsufficientMaterial,
    };
    let reason =
        game.outcome().map(|ours| ours.reason).or(theirs.map(|ending| ending.reason.unwrap_or_else(|| guess(ending))));
    game.rules().clause(Topic::End(reason.unwrap_or(Reason::Checkmate)))
}

pub(super) fn claims(rules: &dyn Rules, theirs: &[Claim]) -> Compared {
    let ours = rules.claims();
    let one_ply_early = |claim: &Claim| {
        theirs.contains(claim)
            && rules.legal().into_iter().any(|mv| rules.after(mv).is_ok_and(|next| next.claims().contains(claim)))
    };
    let differing = Claim::ALL.into_iter().filter(|claim| ours.contains(claim) != theirs.contains(claim));
    let Some(claim) = differing.min_by_key(one_ply_early) else { return Ok(()) };
    let early = one_ply_early(&claim);
    let message = match (early, ours.contains(&claim)) {
        (true, _) => format!("the {} claim is offered one ply early: it holds only with the next move", claim.name()),
        (_, true) => format!("claims differ: missing {}", claim.name()),
        (_, false) => format!("claims differ: extra {}", claim.name()),
    };
    let names =
        |claims: &[Claim]| format!("[{}]", claims.iter().map(|claim| claim.name()).collect::<Vec<_>>().join(", "));
    let divergence = Divergence::new(rules.clause(Topic::End(claim.reason())), Field::Claims, message)
        .values(names(&ours), names(theirs));
    Err(if early { divergence.level(Level::Should) } else { divergence }.into())
}
