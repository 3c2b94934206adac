//! Resignations, draws, and what comes after the end.

use super::probe::Due;
use super::{Case, Probe};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, ApiError};
use crate::protocols::wizard::replay::Pair;
use crate::rules::Side::{Black, White};
use crate::rules::{Outcome, Reason, Side};
use crate::spec::{ClauseId, wizard_api};

const RESIGN: ClauseId = wizard_api::GAME_RESIGN;
const FINISHED: ClauseId = wizard_api::GAME_FINISHED;
const RESULT: ClauseId = wizard_api::SNAPSHOT_RESULT;
const REASON: ClauseId = wizard_api::SNAPSHOT_REASON;
const OFFER: ClauseId = wizard_api::DRAW_OFFER;
const ANSWER: ClauseId = wizard_api::DRAW_ANSWER;
const OWN: ClauseId = wizard_api::DRAW_OWN;
const CLAIM: ClauseId = wizard_api::DRAW_CLAIM;
/// Leads back to the position that it starts from.
const SHUFFLE: &str = "g1f3 g8f6 f3g1 f6g8";

pub const CASES: &[Case] = &[
    Case::new("Either side resigns", &[RESIGN, REASON], resign),
    Case::new("A finished game stays finished", &[RESULT, FINISHED], finished),
    Case::new("A draw is offered, declined and accepted", &[OFFER, ANSWER], offers),
    Case::new("Accepting a draw that the other side has not offered", &[OWN], own_offer),
    Case::new("A draw is claimed too early, and in time", &[CLAIM], claims),
];

/// Requires the game to have ended so. Its `reason` is only compared with our name for it.
pub fn ended(probe: &mut Probe<'_>, pair: &Pair<'_>, clause: ClauseId, outcome: Outcome) -> Result<(), Stop> {
    let (game, reason) = (pair.seats[0].game()?, &pair.seats[0].seen.json["reason"]);
    let flaw =
        format!("it should be {outcome}, but `status` is {} and `result` {}", pair.seats[0].seen.status, game.result);
    probe.require(clause, game.finished && game.winner() == outcome.winner, flaw)?;
    let ours = outcome.reason.name();
    probe.check(REASON, reason == ours, format!("`reason` is {reason}, where our mock says \"{ours}\""));
    Ok(())
}

fn resign(probe: &mut Probe<'_>) -> Result<(), Stop> {
    [("e2e4 e7e5", White), ("e2e4 e7e5", Black), ("e2e4 e7e5 g1f3", White)].into_iter().try_for_each(|(line, side)| {
        let mut pair = probe.game(line)?;
        probe.act(&mut pair, side, Action::Resign, RESIGN)?;
        ended(probe, &pair, RESIGN, Outcome::win(!side, Reason::Resignation))
    })
}

fn finished(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut mated = probe.game("f2f3 e7e5 g2g4 d8h4")?;
    ended(probe, &mated, RESULT, Outcome::win(Black, Reason::Checkmate))?;
    let over = ApiError::GameFinished;
    probe.forbidden(&mut mated, (Black, Action::Resign), "the winner's resignation", FINISHED, Due::Nothing(over))?;

    let mut pair = probe.game("e2e4 e7e5")?;
    probe.act(&mut pair, White, Action::Offer, OFFER)?;
    probe.act(&mut pair, Black, Action::Resign, RESIGN)?;
    if pair.seats[0].game()?.finished {
        let late = pair.mv(White, "g1f3")?;
        probe.forbidden(&mut pair, (White, late), "a move after the end", FINISHED, Due::Refusal(over))?;
        probe.forbidden(
            &mut pair,
            (Black, Action::Accept),
            "accepting a draw after the end",
            FINISHED,
            Due::Nothing(over),
        )?;
    }
    Ok(())
}

fn standing(
    probe: &mut Probe<'_>,
    pair: &Pair<'_>,
    clause: ClauseId,
    offer: Option<Side>,
    when: &str,
) -> Result<(), Stop> {
    let (game, wanted) = (pair.seats[0].game()?, offer.map_or(-1, |side| side as i8));
    probe.require(clause, !game.finished, format!("{when}, the game is over"))?;
    let flaw = format!("{when}, `drawOffer` is {}, not {wanted}", pair.seats[0].seen.json["drawOffer"]);
    probe.require(clause, game.offer == offer, flaw)
}

fn offers(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("e2e4 e7e5")?;
    probe.act(&mut pair, White, Action::Offer, OFFER)?;
    standing(probe, &pair, OFFER, Some(White), "after white's offer")?;
    probe.act(&mut pair, Black, Action::Decline, ANSWER)?;
    standing(probe, &pair, ANSWER, None, "after black declined")?;
    probe.play(&mut pair, "g1f3")?;
    probe.act(&mut pair, Black, Action::Offer, OFFER)?;
    standing(probe, &pair, OFFER, Some(Black), "after black's offer")?;
    probe.act(&mut pair, White, Action::Accept, ANSWER)?;
    ended(probe, &pair, ANSWER, Outcome::draw(Reason::Agreement))
}

fn own_offer(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let (mut pair, due) = (probe.game("e2e4 e7e5")?, Due::Nothing(ApiError::NoDrawOffer));
    probe.act(&mut pair, White, Action::Offer, OFFER)?;
    standing(probe, &pair, OFFER, Some(White), "after white's offer")?;
    probe.forbidden(&mut pair, (White, Action::Accept), "accepting one's own offer", OWN, due)?;
    let mut pair = probe.game("e2e4 e7e5")?;
    probe.forbidden(&mut pair, (Black, Action::Accept), "accepting a draw that nobody offered", OWN, due)
}

fn claims(probe: &mut Probe<'_>) -> Result<(), Stop> {
    // Away from the initial position, which a server might not count.
    let twice = format!("b1c3 b8c6 {SHUFFLE}");
    for (line, side, intended) in [(SHUFFLE, White, None), ("g1f3 g8f6 f3g1", Black, Some("f6g8".into()))] {
        let (mut pair, due) = (probe.game(&twice)?, Due::Nothing(ApiError::DrawNotClaimable));
        let early = (White, Action::Claim { intended: None });
        probe.forbidden(&mut pair, early, "a claim when the position has stood only twice", CLAIM, due)?;
        probe.play(&mut pair, line)?;
        probe.require(CLAIM, !pair.seats[0].game()?.finished, "a threefold repetition ended the game with no claim")?;
        probe.act(&mut pair, side, Action::Claim { intended }, CLAIM)?;
        ended(probe, &pair, CLAIM, Outcome::draw(Reason::Threefold))?;
    }
    Ok(())
}
