//! The house: the players that challenge a lone client, and play against it.

use std::time::Duration;

use super::account::Account;
use super::{Game, Kind, Service, Terms, Timing, User};
use crate::rules::{Move, Rules, Side};

/// How long the house waits for an answer before it adds another challenge.
const OFFER_PAUSE: Duration = Duration::from_secs(2);
const THINKING: Duration = Duration::from_millis(300);

impl User {
    pub fn of_house(kind: Kind) -> Self {
        Self::new(if kind == Kind::Bot { "HouseBot" } else { "HousePlayer" }, kind)
    }
}

/// A challenge that the house will make.
#[derive(Debug, Clone)]
pub struct Offer {
    pub from: Kind,
    pub terms: Terms,
    /// The client's. Without it, chance decides.
    pub side: Option<Side>,
    pub is_rematch: bool,
    /// The client is only to see it: the house does not wait for its answer, and aborts its game.
    pub is_probe: bool,
}

/// Kinds of game, one of which most bots accept. The fastest come first, since bots think by their clocks.
pub fn usual_offers() -> impl Iterator<Item = Offer> {
    let kinds = [
        (120, 1, Kind::Human, false),
        (180, 2, Kind::Human, false),
        (180, 2, Kind::Bot, false),
        (180, 2, Kind::Human, true),
        (180, 2, Kind::Bot, true),
        (600, 5, Kind::Human, false),
        (1800, 20, Kind::Human, false),
    ];
    kinds.into_iter().map(|(limit, increment, from, is_rated)| Offer {
        from,
        terms: Terms { is_rated, ..Terms::casual(Timing::Clock { limit, increment }) },
        side: None,
        is_rematch: false,
        is_probe: false,
    })
}

/// Mates if it can, and otherwise prefers to promote and to capture, so that games come to an end.
fn choose(rules: &dyn Rules, rng: &mut fastrand::Rng) -> Option<Move> {
    rules.legal().into_iter().max_by_key(|&mv| {
        let written = rules.notation(mv);
        (written.contains('#'), written.contains(['=', 'x']), rng.u32(..))
    })
}

impl Service {
    pub fn is_house(&self, user: &User) -> bool {
        !self.accounts.contains_key(&user.id())
    }

    fn offer_deadline(&self, account: &Account) -> Option<Duration> {
        (account.is_online() && !account.offers.is_empty()).then_some(account.next_offer)
    }

    fn move_deadline(&self, game: &Game) -> Option<Duration> {
        let is_its_turn = !self.config.is_scripted && self.is_house(&game.players[game.rules.turn().index()]);
        is_its_turn.then_some(game.turn_started + THINKING)
    }

    /// When the house next has something to do.
    pub(super) fn house_deadline(&self) -> Option<Duration> {
        let offers = self.accounts.values().filter_map(|account| self.offer_deadline(account));
        offers.chain(self.games.values().filter_map(|game| self.move_deadline(game))).min()
    }

    /// Plans the challenges to a client that has no game.
    pub(super) fn plan_offers(&mut self, id: &str) {
        let wait = self.config.opponent_after.filter(|_| self.games_of(id).next().is_none());
        if let Some((account, wait)) = self.accounts.get_mut(id).zip(wait) {
            (account.offers, account.next_offer) = (usual_offers().collect(), self.now.saturating_add(wait));
        }
    }

    /// Does all that is due. The house accepts any challenge and any takeback, and declines a draw by moving.
    pub(super) fn let_the_house_act(&mut self) {
        while let Some(challenge) = self.challenges.iter().find(|challenge| self.is_house(&challenge.to)) {
            let _ = self.accept(&challenge.to.id(), &challenge.id.clone());
        }
        let is_due = |deadline: Option<Duration>, now| deadline.is_some_and(|deadline| deadline <= now);
        while let Some(account) = self.accounts.values().find(|account| is_due(self.offer_deadline(account), self.now))
        {
            self.make_offer(account.user.clone());
        }
        for id in self.games.keys().cloned().collect::<Vec<_>>() {
            let Some(game) = self.games.get(&id).filter(|_| !self.config.is_scripted) else { continue };
            let asked = game.takeback.map(|side| !side).filter(|side| self.is_house(&game.players[side.index()]));
            let mv = is_due(self.move_deadline(game), self.now).then(|| choose(&*game.rules, &mut self.rng));
            let _ = self.in_game(&id, |game| match (asked, mv) {
                (Some(side), _) => game.answer_takeback(side, true),
                (None, Some(Some(mv))) => drop(game.play(game.rules.turn(), mv.as_str(), false)),
                // A set-up position in which it has no move.
                (None, Some(None)) => game.end(super::Status::UnknownFinish, None),
                (None, None) => {}
            });
        }
    }

    fn make_offer(&mut self, user: User) {
        let Some(account) = self.accounts.get_mut(&user.id()) else { return };
        let Some(offer) = account.offers.pop_front() else { return };
        let is_one_of_many = offer.is_probe && account.offers.front().is_some_and(|next| next.is_probe);
        account.next_offer = self.now + if is_one_of_many { Duration::ZERO } else { OFFER_PAUSE };
        if !offer.is_probe {
            self.cancel_all(|_, challenge| challenge.is_probe && challenge.to == user);
        }
        let mut challenge = self.draft(User::of_house(offer.from), user, offer.terms, offer.side.map(|side| !side));
        (challenge.is_probe, challenge.rematch_of) = (offer.is_probe, offer.is_rematch.then(|| self.new_id()));
        let _ = self.send_challenge(challenge);
    }
}
