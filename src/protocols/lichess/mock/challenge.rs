//! Challenges, from their making to their game.

use std::time::Duration;

use serde_json::json;

use super::view::with;
use super::{DECLINE_REASONS, Denial, Kind, Service, Terms, User};
use crate::http::Outlet;
use crate::rules::{self, Side};

/// How long a challenge to a real-time game lasts.
const LIFE: Duration = Duration::from_secs(20);
const MAX_PENDING: usize = 1000;

#[derive(Debug)]
pub struct Challenge {
    pub id: String,
    pub from: User,
    pub to: User,
    pub terms: Terms,
    /// The challenger's.
    pub side: Side,
    pub is_colour_random: bool,
    pub rematch_of: Option<String>,
    pub is_probe: bool,
    pub lapses: Option<Duration>,
    /// The challenger's answer, if that stays open until the challenge ends.
    pub stream: Option<Outlet>,
}

impl Service {
    /// A challenge that has not been sent yet. Without a side, chance decides.
    pub fn draft(&mut self, from: User, to: User, terms: Terms, side: Option<Side>) -> Challenge {
        Challenge {
            id: self.new_id(),
            lapses: (terms.timing.is_real_time() && !self.config.is_scripted).then_some(self.now + LIFE),
            is_colour_random: side.is_none(),
            side: side.unwrap_or_else(|| Side::ALL[self.rng.usize(..2)]),
            from,
            to,
            terms,
            rematch_of: None,
            is_probe: false,
            stream: None,
        }
    }

    pub fn send_challenge(&mut self, challenge: Challenge) -> Result<(), Denial> {
        let (from, to, now) = (&challenge.from, &challenge.to, self.now);
        rules::open(&challenge.terms.setup()).map_err(|error| Denial::new(400, format!("Invalid FEN: {error}")))?;
        if from.id() == to.id() {
            return Err(Denial::new(400, "You cannot challenge yourself"));
        }
        if self.challenges.len() >= MAX_PENDING {
            return Err(Denial::new(429, "This mock holds no more challenges"));
        }
        for (user, status) in [(from, 429), (to, 400)].into_iter().filter(|_| from.is_bot() && to.is_bot()) {
            if let Some(wait) = self.accounts.get_mut(&user.id()).and_then(|account| account.bot_games.wait(now)) {
                let message = format!("{} has played 100 games against other bots today", user.name);
                return Err(Denial { daily_limit: Some(wait), ..Denial::new(status, message) });
            }
        }
        let event = json!({"type": "challenge", "challenge": challenge.shown("created"), "compat": challenge.terms.compatibility()});
        self.tell_both(&challenge, &event);
        self.challenges.push(challenge);
        Ok(())
    }

    fn tell_both(&mut self, challenge: &Challenge, event: &serde_json::Value) {
        [&challenge.from, &challenge.to].into_iter().for_each(|user| self.tell(&user.id(), event));
    }

    /// Takes a challenge off the list, if `is_party` to it, and ends its challenger's stream with `done`.
    fn take_challenge(
        &mut self,
        id: &str,
        is_party: impl Fn(&Challenge) -> bool,
        done: &str,
    ) -> Result<Challenge, Denial> {
        let index = self.challenges.iter().position(|challenge| challenge.id == id && is_party(challenge));
        let mut challenge = self.challenges.remove(index.ok_or_else(|| Denial::new(404, "Not found"))?);
        challenge.stream.take().map(|mut stream| stream.send(&json!({"done": done}).to_string()));
        Ok(challenge)
    }

    pub fn accept(&mut self, user: &str, id: &str) -> Result<(), Denial> {
        let Challenge { id, from, to, terms, side, is_probe, .. } =
            self.take_challenge(id, |it| it.to.id() == user, "accepted")?;
        let mut game = self.new_game(id, if side == Side::White { [from, to] } else { [to, from] }, terms)?;
        game.is_probe = is_probe;
        self.start_game(game);
        Ok(())
    }

    /// An unknown reason counts as the generic one.
    pub fn decline(&mut self, user: &str, id: &str, reason: &str) -> Result<(), Denial> {
        let challenge = self.take_challenge(id, |it| it.to.id() == user, "declined")?;
        let key =
            DECLINE_REASONS.into_iter().find(|known| known.eq_ignore_ascii_case(reason)).unwrap_or(DECLINE_REASONS[0]);
        let why = json!({"declineReason": format!("The challenge is declined ({key})."), "declineReasonKey": key.to_lowercase()});
        self.tell_both(
            &challenge,
            &json!({"type": "challengeDeclined", "challenge": with(challenge.shown("declined"), why)}),
        );
        if let Some(account) = self.accounts.get_mut(user).filter(|_| !challenge.is_probe) {
            account.next_offer = account.next_offer.min(self.now);
        }
        Ok(())
    }

    pub fn cancel(&mut self, user: &str, id: &str) -> Result<(), Denial> {
        let challenge = self.take_challenge(id, |it| it.from.id() == user, "canceled")?;
        self.tell_both(&challenge, &json!({"type": "challengeCanceled", "challenge": challenge.shown("canceled")}));
        Ok(())
    }

    /// Cancels each challenge that `is_unwanted`.
    pub(super) fn cancel_all(&mut self, is_unwanted: impl Fn(&Self, &Challenge) -> bool) {
        let unwanted = self.challenges.iter().filter(|challenge| is_unwanted(self, challenge));
        for (user, id) in unwanted.map(|challenge| (challenge.from.id(), challenge.id.clone())).collect::<Vec<_>>() {
            let _ = self.cancel(&user, &id);
        }
    }

    pub(super) fn lapse_challenges(&mut self) {
        let now = self.now;
        for challenge in self.challenges.iter_mut().filter(|it| it.stream.as_ref().is_some_and(Outlet::is_open)) {
            challenge.lapses = challenge.lapses.map(|due| if due <= now { now + LIFE } else { due });
        }
        self.cancel_all(|_, challenge| challenge.lapses.is_some_and(|due| due <= now));
    }

    /// The user of this name: a client, or one of the house's players.
    pub fn user_named(&self, name: &str) -> Result<User, Denial> {
        let own = self.accounts.get(&name.to_lowercase()).map(|account| account.user.clone());
        let house = || {
            [Kind::Human, Kind::Bot].map(User::of_house).into_iter().find(|user| user.name.eq_ignore_ascii_case(name))
        };
        own.or_else(house).ok_or_else(|| Denial::new(404, "No such user"))
    }
}
