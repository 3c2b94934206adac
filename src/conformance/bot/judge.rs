//! Judging a bot's transcript, and the rules that every protocol has under clauses of its own.

use std::collections::HashSet;
use std::time::Duration;

use percent_encoding::percent_decode;

use super::case::ENOUGH_MOVES;
use super::{ClientRules, Exchange};
use crate::finding::{Divergence, Evidence};
use crate::http::{OFFENDING, SHORTEST_SECRET, Transcript};
use crate::spec::{ClauseId, Field};

const BACK_OFF: Duration = Duration::from_secs(1);
/// A timer may fire a little early.
const SLACK: Duration = Duration::from_millis(50);
/// No longer answer hands out a token, so it need not be parsed.
const LONGEST_GRANT: usize = 1024;

/// The kind of breach in which a bot comes back as somebody else.
pub const NEW_TOKEN: &str = "new token";
/// How many lines of each exchange a proof shows after its request.
const ANSWER_LINES: usize = 3;

pub struct Judge<'a> {
    pub exchanges: &'a [Exchange],
    pub transcript: &'a Transcript,
    pub(super) rules: &'static ClientRules,
    pub(super) evidence: &'a mut Evidence,
    /// How far the transcript goes. `Duration::MAX` once the bot has exited, since nothing can follow.
    pub(super) watched_until: Duration,
    /// Each breach, and when it was last committed.
    pub(super) breaches: Vec<(Divergence, Duration)>,
}

impl Judge<'_> {
    pub fn held(&mut self, clause: ClauseId) {
        self.evidence.held(clause);
    }

    pub fn not_checked(&mut self, clause: ClauseId, reason: &str) {
        self.evidence.not_checked(clause, reason);
    }

    /// Whether the bot has had `window` since `start` to do what it must not.
    pub fn has_watched(&self, start: Duration, window: Duration) -> bool {
        self.watched_until.saturating_sub(start) >= window
    }

    pub fn has_exited(&self) -> bool {
        self.watched_until == Duration::MAX
    }

    pub fn has_broken(&self, clause: ClauseId) -> bool {
        self.breaches.iter().any(|(breach, _)| breach.clause == clause)
    }

    /// Withdraws the breaches of `clauses` if the bot has broken one of `causes`, which makes them meaningless.
    /// Those clauses then cannot pass.
    pub fn blocked_by(&mut self, causes: &[ClauseId], clauses: &[ClauseId]) {
        let Some((cause, _)) = self.breaches.iter().find(|(breach, _)| causes.contains(&breach.clause)) else { return };
        let reason = format!("blocked by the finding {}", cause.signature().id());
        for (breach, _) in self.breaches.extract_if(.., |(breach, _)| clauses.contains(&breach.clause)) {
            self.evidence.avoided(breach.clause, &reason);
        }
    }

    /// Files the breaches of `plain` clauses that were committed `since` under `clause`. They go back if
    /// the bot breaks one of those in its own case too.
    pub fn narrow(&mut self, plain: &[ClauseId], since: Duration, clause: ClauseId) {
        for (breach, _) in
            self.breaches.iter_mut().filter(|(breach, at)| *at >= since && plain.contains(&breach.clause))
        {
            (breach.broader, breach.clause, breach.level) = (plain.into(), clause, clause.level);
        }
    }

    /// Leaves `clauses` without a verdict, since this transcript cannot show them.
    pub fn cannot_show(&mut self, clauses: &[ClauseId]) {
        self.breaches.retain(|(breach, _)| !clauses.contains(&breach.clause));
        self.evidence.held.retain(|clause| !clauses.contains(clause));
    }

    /// Records a breach. `kind` is as for [`Divergence::kind`], and the last of `proof` is the offending request.
    pub fn breach(&mut self, clause: ClauseId, kind: &str, message: impl AsRef<str>, proof: &[&Exchange]) {
        self.report(Divergence::new(clause, Field::Wire, self.transcript.redact(message.as_ref())).kind(kind), proof);
    }

    /// Like [`Self::breach`], for a divergence with more to it.
    pub fn report(&mut self, breach: Divergence, proof: &[&Exchange]) {
        let at = proof.last().map_or(Duration::ZERO, |offending| offending.at);
        match self.breaches.iter_mut().find(|(known, _)| known.repeats(&breach)) {
            Some((_, last)) => *last = at.max(*last),
            None => self.breaches.push((breach.proof(self.lines(proof)), at)),
        }
    }

    /// Each exchange's request, and the end of what answered it up to the last of them.
    fn lines(&self, proof: &[&Exchange]) -> Vec<String> {
        let end = proof.iter().map(|exchange| exchange.concluded()).max().unwrap_or_default();
        let (entries, mut shown) = (self.transcript.since(0), Vec::new());
        for (index, exchange) in proof.iter().enumerate() {
            let mut own = entries.iter().filter(|entry| entry.exchange == exchange.number && entry.at <= end);
            shown.extend(own.next().map(|request| (request, if index + 1 == proof.len() { OFFENDING } else { "" })));
            shown.extend(own.rev().take(ANSWER_LINES).map(|entry| (entry, "")));
        }
        shown.sort_by_key(|(entry, _)| entry.index);
        shown.into_iter().map(|(entry, mark)| format!("{mark}{}", self.transcript.line(entry))).collect()
    }

    /// So many `moves` that were played show that a bot takes its turns.
    pub fn takes_turns(&mut self, moves: usize) {
        if moves >= ENOUGH_MOVES {
            self.held(self.rules.plays);
        }
    }

    /// How many requests that are as `wanted` got 200.
    pub fn count_accepted(&self, wanted: impl Fn(&Exchange) -> bool) -> usize {
        self.exchanges.iter().filter(|exchange| exchange.status == 200 && wanted(exchange)).count()
    }

    /// After a 429, the same route is left alone for a `second`, and for as long as `retry_after` asks.
    /// Other routes may belong to another thread, which cannot know of it.
    pub fn back_off(&mut self, second: ClauseId, retry_after: ClauseId) {
        let (exchanges, route) = (self.exchanges, self.rules.route);
        for (index, limited) in exchanges.iter().enumerate().filter(|(_, exchange)| exchange.status == 429) {
            let told = limited.answered.unwrap_or(limited.at);
            let again = |later: &&Exchange| later.at > told && route(later) == route(limited);
            let Some(retry) = exchanges[index..].iter().find(again) else { continue };
            let asked = limited.retry_after().map(|owed| (retry_after, owed, "ignores Retry-After"));
            for (clause, owed, kind) in [(second, BACK_OFF, "waits under a second")].into_iter().chain(asked) {
                if retry.at - told + SLACK < owed {
                    let (waited, owed) = ((retry.at - told).as_millis(), owed.as_secs());
                    let message = format!("the bot asked again {waited} ms after a 429, but had to wait {owed} s");
                    self.breach(clause, kind, message, &[limited, retry]);
                    break;
                }
                self.held(clause);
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
                return self.breach(clause, place, format!("the bot put its token in {place}"), &[exchange]);
            }
            if exchange.token().is_some() {
                self.held(clause);
            }
        }
    }

    /// After a fault ends a stream, the bot goes on under a token that it already had.
    pub fn same_token(&mut self, clause: ClauseId) {
        let exchanges = self.exchanges;
        for dropped in exchanges {
            let Some(lost) = dropped.stream_lost() else { continue };
            let (before, after) = exchanges.split_at(exchanges.partition_point(|exchange| exchange.at <= lost));
            let known: HashSet<&str> = before.iter().filter_map(Exchange::token).collect();
            let Some(next) = after.iter().find(|exchange| exchange.path() == dropped.path() || exchange.is_stream())
            else {
                continue;
            };
            if next.token().is_some_and(|token| !known.contains(token)) {
                self.breach(
                    clause,
                    NEW_TOKEN,
                    "the bot came back from a lost stream under a new token",
                    &[dropped, next],
                );
            }
        }
    }
}
