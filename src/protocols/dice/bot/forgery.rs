//! A webhook is sent a turn under a wrong signature.

use serde_json::Value;

use super::table::Table;
use crate::conformance::bot::Exchange;
use crate::http::block_on;
use crate::protocols::dice::mock::webhook::Delivery;
use crate::spec::{ClauseId, dice_api};

const SIGNATURE: ClauseId = dice_api::CLIENT_WEBHOOK_SIGNATURE;
/// The field that marks a delivery as a copy, whose answer is not played.
pub const COPY: &str = "touchmoveCopy";

fn is_played(delivery: &Exchange) -> bool {
    delivery.status == 200 && delivery.answer_json()["moves"].get(0).is_some()
}

impl Table<'_> {
    /// A webhook may have other reasons to leave a past turn alone. So refusing the forgery counts only
    /// if it plays the same turn under the right signature.
    pub fn forged_delivery(&mut self) {
        let hook = self.mock.with(|service| service.accounts.iter().find_map(|(_, account)| account.webhook.clone()));
        let played = self.trial.exchanges().iter().rfind(|each| each.is_delivery() && is_played(each));
        let Some((hook, mut turn)) = hook.zip(played.map(Exchange::json)) else {
            for clause in [SIGNATURE, dice_api::CLIENT_WEBHOOK_HANDSHAKE, dice_api::CLIENT_WEBHOOK_ANSWER] {
                self.evidence.not_checked(clause, "the bot plays by no webhook");
            }
            return;
        };
        turn[COPY] = true.into();
        if let Some(forged) = self.played_copy(&hook.url, &"0".repeat(hook.secret.len()), &turn) {
            let message = "the webhook played a delivery with a wrong signature";
            self.evidence.breach(self.trial.breach(SIGNATURE, message, &[&forged]));
        } else if self.played_copy(&hook.url, &hook.secret, &turn).is_some() {
            self.evidence.held(SIGNATURE);
        } else {
            self.evidence.not_checked(SIGNATURE, "the webhook plays no past turn, however it is signed");
        }
    }

    /// Delivers `turn`, and gives the exchange if the webhook answered with moves.
    fn played_copy(&mut self, url: &str, secret: &str, turn: &Value) -> Option<Exchange> {
        let (url, secret, body) = (url.into(), secret.into(), turn.clone());
        block_on(self.mock.send(&Delivery { url, secret, body, timeout: self.trial.patience }))?;
        self.trial.exchanges().iter().rfind(|each| each.json()[COPY] == true).filter(|copy| is_played(copy)).cloned()
    }
}
