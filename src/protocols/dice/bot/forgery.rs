//! A webhook is sent a turn under a wrong signature.

use std::time::Duration;

use crate::conformance::bot::{Exchange, Judge};
use crate::http::block_on;
use crate::protocols::dice::mock::Mock;
use crate::protocols::dice::mock::webhook::Delivery;
use crate::spec::dice_api::*;

/// The field that marks a delivery as a copy, whose answer is not played. It says whether the copy is forged.
pub const COPY: &str = "touchmoveCopy";

fn is_played(delivery: &Exchange) -> bool {
    delivery.status == 200 && delivery.answer_json()["moves"].get(0).is_some()
}

/// Delivers a past turn twice more: wrongly signed, and then rightly.
pub fn deliver(mock: &Mock, timeout: Duration, judge: &mut Judge<'_>) {
    let hook = mock.with(|service| service.accounts.iter().find_map(|(_, account)| account.webhook.clone()));
    let played = judge.exchanges.iter().rfind(|each| each.is_delivery() && is_played(each));
    let Some((hook, mut turn)) = hook.zip(played.map(Exchange::json)) else {
        for clause in [CLIENT_WEBHOOK_SIGNATURE, CLIENT_WEBHOOK_HANDSHAKE, CLIENT_WEBHOOK_ANSWER] {
            judge.not_checked(clause, "the bot has no webhook");
        }
        return;
    };
    // The server no longer has the tree of a past turn.
    let dfen = turn["state"]["dfen"].clone();
    let mut fetched = judge.exchanges.iter().filter(|each| each.fetches_tree()).map(Exchange::answer_json);
    if let Some(tree) = fetched.find(|tree| tree["dfen"] == dfen) {
        turn["state"]["legalMoves"] = tree["legalMoves"].clone();
    }
    for (label, secret) in [("forged", "0".repeat(hook.secret.len())), ("signed", hook.secret.clone())] {
        turn[COPY] = label.into();
        block_on(mock.send(&Delivery { url: hook.url.clone(), secret, body: turn.clone(), timeout }));
    }
}

/// A webhook may have other reasons to leave a past turn alone. So refusing the forgery counts only
/// if it plays the same turn under the right signature.
pub fn judge(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    let copy = |label: &str| exchanges.iter().find(|each| each.is_delivery() && each.json()[COPY] == label);
    match (copy("forged"), copy("signed")) {
        (Some(forged), _) if is_played(forged) => {
            judge.breach(
                CLIENT_WEBHOOK_SIGNATURE,
                "plays a forgery",
                "the webhook played a delivery with a wrong signature",
                &[forged],
            );
        }
        (Some(_), Some(signed)) if is_played(signed) => judge.held(CLIENT_WEBHOOK_SIGNATURE),
        (Some(_), _) => {
            judge.not_checked(CLIENT_WEBHOOK_SIGNATURE, "the webhook plays no past turn, however it is signed")
        }
        (None, _) => {}
    }
}
