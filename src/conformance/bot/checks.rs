//! The client rules that every protocol has. Each protocol names them by clauses of its own.

use std::collections::HashSet;
use std::time::Duration;

use percent_encoding::percent_decode;

use super::{Exchange, Trial};
use crate::finding::Evidence;
use crate::http::SHORTEST_SECRET;
use crate::spec::ClauseId;

const BACK_OFF: Duration = Duration::from_secs(1);
/// A timer may fire a little early.
const SLACK: Duration = Duration::from_millis(50);
/// No longer answer hands out a token, so it need not be parsed.
const LONGEST_GRANT: usize = 1024;

/// What the checks look at, and where they put what they find.
pub struct Judge<'a> {
    pub trial: &'a Trial,
    pub exchanges: &'a [Exchange],
    pub evidence: &'a mut Evidence,
}

impl Judge<'_> {
    pub fn breach(&mut self, clause: ClauseId, message: impl AsRef<str>, proof: &[&Exchange]) {
        if !self.evidence.breaches.iter().any(|breach| breach.clause == clause && breach.fails()) {
            self.evidence.breach(self.trial.breach(clause, message, proof));
        }
    }

    /// After a 429, the same route is left alone for a `second`, and for as long as `retry_after` asks.
    /// Other routes may belong to another thread, which cannot know of it.
    pub fn back_off(&mut self, second: ClauseId, retry_after: ClauseId) {
        let exchanges = self.exchanges;
        for (index, limited) in exchanges.iter().enumerate().filter(|(_, exchange)| exchange.status == 429) {
            let told = limited.answered.unwrap_or(limited.at);
            let again = |later: &&Exchange| later.at > told && later.path() == limited.path();
            let retry = exchanges[index..].iter().find(again);
            let waited = retry.map_or(self.trial.transcript.now(), |retry| retry.at).saturating_sub(told);
            for (clause, owed) in
                [Some((second, BACK_OFF)), limited.retry_after().map(|owed| (retry_after, owed))].into_iter().flatten()
            {
                match retry {
                    _ if waited + SLACK >= owed => self.evidence.held(clause),
                    Some(retry) => {
                        let (waited, owed) = (waited.as_millis(), owed.as_secs());
                        let message = format!("the bot asked again {waited} ms after a 429, and owed {owed} s");
                        self.breach(clause, message, &[limited, retry]);
                        break;
                    }
                    None => {}
                }
            }
        }
    }

    /// No token that the mock issued appears in a URL.
    pub fn no_token_in_url(&mut self, clause: ClauseId) {
        self.no_token_in(clause, "a URL", |exchange| Some(exchange.target.as_bytes()));
    }

    /// No token that the mock issued appears in the `part` of any request, which the message calls `place`.
    pub fn no_token_in(&mut self, clause: ClauseId, place: &str, part: impl Fn(&Exchange) -> Option<&[u8]>) {
        let exchanges = self.exchanges;
        let issuing =
            exchanges.iter().filter(|exchange| exchange.method == "POST" && exchange.answer.len() < LONGEST_GRANT);
        let issued = issuing.filter_map(|exchange| exchange.answer_json()["token"].as_str().map(str::to_owned));
        let accepted = exchanges.iter().filter(|exchange| exchange.status / 100 == 2).filter_map(Exchange::token);
        let tokens: HashSet<String> =
            issued.chain(accepted.map(str::to_owned)).filter(|token| token.len() >= SHORTEST_SECRET).collect();
        for (exchange, part) in exchanges.iter().filter_map(|exchange| Some((exchange, part(exchange)?))) {
            let text = percent_decode(part).decode_utf8_lossy();
            if tokens.iter().any(|token| text.contains(token)) {
                return self.breach(clause, format!("the bot put its token in {place}"), &[exchange]);
            }
            if !tokens.is_empty() {
                self.evidence.held(clause);
            }
        }
    }

    /// After a fault ends a stream, the bot goes on under a token that it already had.
    pub fn same_token(&mut self, clause: ClauseId) {
        let exchanges = self.exchanges;
        for dropped in exchanges {
            let Some(&(lost, _)) = dropped.faults.iter().find(|(_, fault)| fault.ends_stream()) else { continue };
            let (before, after) = exchanges.split_at(exchanges.partition_point(|exchange| exchange.at <= lost));
            let known: HashSet<&str> = before.iter().filter_map(Exchange::token).collect();
            let Some(next) = after.iter().find(|exchange| exchange.path() == dropped.path() || exchange.is_stream())
            else {
                continue;
            };
            if next.token().is_some_and(|token| !known.contains(token)) {
                self.breach(clause, "the bot came back from a lost stream under a new token", &[dropped, next]);
            } else {
                self.evidence.held(clause);
            }
        }
    }
}

impl Trial {
    /// Judges the transcript so far.
    pub fn judge(&mut self, evidence: &mut Evidence, checks: impl FnOnce(&mut Judge)) {
        self.exchanges();
        checks(&mut Judge { trial: self, exchanges: &self.exchanges.all, evidence });
    }
}
