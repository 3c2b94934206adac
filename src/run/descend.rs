//! From a wrong perft count down to the position and the move that differ.

use super::replay::breaches_in;
use super::{Act, Cue, Target};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Move, Rules, Topic};
use crate::scenario::{Scenario, Step};
use crate::spec::{Field, Level};

/// Explains why `target` counted `counted` nodes below `root`, and not `nodes`.
pub(super) fn explain(
    target: &dyn Target,
    root: &dyn Rules,
    depth: u32,
    nodes: u64,
    counted: u64,
) -> Result<Divergence, Stop> {
    let headline = format!("perft {depth} counts {counted}, not {nodes}");
    let (line, divergence) = descend(target, root, depth)?;
    let line = line.iter().map(Move::as_str).collect::<Vec<_>>().join(" ");
    let Some(divergence) = divergence else {
        let message =
            format!("{headline}; the difference lies below [{line}], where every move agrees when played singly");
        let divergence = Divergence::new(root.clause(Topic::Setup), Field::Perft, message);
        return Ok(divergence.kind("wrong count").values(nodes, counted).level(Level::Must));
    };
    let place = if line.is_empty() { "here".into() } else { format!("after {line}") };
    let message = format!("{headline}: {place}, {}", divergence.message);
    Ok(Divergence { message, context: String::new(), ..divergence })
}

fn descend(target: &dyn Target, root: &dyn Rules, depth: u32) -> Result<(Vec<Move>, Option<Divergence>), Stop> {
    let mut line = Vec::new();
    for below in (0..depth).rev() {
        let scenario = along(root, &line);
        if let Some(divergence) = first_divergence(target, &scenario)? {
            return Ok((line, Some(divergence)));
        }
        let mut game = scenario.referee().map_err(|error| Stop::Error(error.into()))?;
        line.iter().try_for_each(|&mv| game.play(mv)).map_err(|refusal| Stop::skip(refusal.reason))?;
        let mut wrong = None;
        for mv in game.rules().legal() {
            let longer = [&line[..], &[mv]].concat();
            let differs = match below {
                0 => first_divergence(target, &along(root, &longer))?.is_some(),
                _ => count_differs(target, root, &longer, below)?,
            };
            if differs {
                wrong = Some(mv);
                break;
            }
        }
        let Some(mv) = wrong else { return Ok((line, None)) };
        line.push(mv);
    }
    let divergence = first_divergence(target, &along(root, &line))?;
    Ok((line, divergence))
}

fn along(root: &dyn Rules, line: &[Move]) -> Scenario {
    Scenario::new("perft", root.setup()).with_steps(line.iter().map(Step::play).collect())
}

fn first_divergence(target: &dyn Target, scenario: &Scenario) -> Result<Option<Divergence>, Stop> {
    let changes_moves = |found: &Divergence| {
        matches!(found.field, Field::Legal | Field::Move | Field::Perft | Field::Process)
            || found.board.as_ref().is_some_and(|board| !board.marked.is_empty())
    };
    Ok(breaches_in(scenario, target)?.into_iter().find(changes_moves))
}

fn count_differs(target: &dyn Target, root: &dyn Rules, line: &[Move], depth: u32) -> Result<bool, Stop> {
    let scenario = along(root, line);
    let (mut session, evidence) = (target.open(&scenario)?, &mut Evidence::default());
    let mut game = scenario.referee().map_err(|error| Stop::Error(error.into()))?;
    session.perform(Cue { act: Act::Start, before: &game, after: &game }, evidence)?;
    for &mv in line {
        let before = game.clone();
        game.play(mv).map_err(|refusal| Stop::skip(refusal.reason))?;
        if session.perform(Cue { act: Act::Play(mv), before: &before, after: &game }, evidence)?.accepted == Some(false)
        {
            return Ok(true);
        }
    }
    let counted = session.perform(Cue { act: Act::Perft(depth), before: &game, after: &game }, evidence)?.nodes;
    Ok(counted.is_some_and(|counted| counted != game.rules().perft(depth)))
}
