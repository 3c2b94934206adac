//! The other ways to see a game: its state, its tree, the lists, and a new stream's snapshot.

use serde::Deserialize;
use serde_json::Value;

use super::{FollowedGame, Rarity};
use crate::finding::Stop;
use crate::protocols::dice::mock::INLINE_CAP;
use crate::protocols::dice::mock::wire::{GameEvent, Listed, Moves, Seat, State, Status};
use crate::rules::{self, Move, Rules, Side};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

#[derive(Deserialize)]
struct Games {
    games: Vec<Listed>,
}

/// How a tree's sorted turns differ from the legal ones, and the clause to blame.
fn tree_flaw(rules: &(dyn Rules + 'static), listed: &[String]) -> Result<(), (ClauseId, String)> {
    let mut legal = rules.legal();
    legal.sort_unstable();
    if listed.iter().map(String::as_str).eq(legal.iter().map(Move::as_str)) {
        return Ok(());
    }
    let counts = format!("the tree has {} turns for {} legal ones", listed.len(), legal.len());
    let extra = listed.iter().find(|turn| legal.binary_search_by(|legal| legal.as_str().cmp(turn)).is_err());
    let mut missing =
        legal.iter().filter(|turn| listed.binary_search_by(|listed| listed.as_str().cmp(turn.as_str())).is_err());
    let about =
        |rules: &[ClauseId]| Rarity::ALL.into_iter().find(|rarity| rules.iter().any(|&rule| rarity.concerns(rule)));
    // Leaving one move out can make a turn that ends before it look whole, so what is missing comes first.
    let (rarity, flaw) = match (missing.next(), extra) {
        (Some(&turn), _) => {
            let rarity = about(&rules.clauses_of(turn));
            let shared = missing.step_by(7).take(50).all(|&other| about(&rules.clauses_of(other)) == rarity);
            (rarity.filter(|_| shared), format!("{turn} is missing"))
        }
        (_, Some(turn)) => match rules.read_move(turn).and_then(|turn| rules.after(turn)) {
            Err(refusal) => (about(&[refusal.clause]), format!("{turn} is extra, as {refusal} ({})", refusal.clause)),
            Ok(_) => (None, format!("{turn} is not in lower-case UCI")),
        },
        _ => (None, "a turn is listed twice".into()),
    };
    let capped = [0, INLINE_CAP].contains(&listed.len()) && legal.len() > INLINE_CAP;
    Err((if capped { TREE_ROUTE } else { rarity.map_or(TREE_LEGAL, Rarity::clause) }, format!("{counts}: {flaw}")))
}

impl FollowedGame<'_, '_> {
    pub fn state(&mut self) -> Result<State, Stop> {
        let call = self.checks.endpoint.http.get(&format!("/games/{}", self.id()));
        self.checks.ask(GAME_STATE, "reading a game", call, 200)
    }

    fn moves(&mut self) -> Result<Moves, Stop> {
        let call = self.checks.endpoint.http.get(&format!("/games/{}/moves", self.id()));
        self.checks.ask(TREE_ROUTE, "reading a game's tree", call, 200)
    }

    pub(super) fn listed(&mut self, side: Side) -> Result<Option<Listed>, Stop> {
        let Games { games } =
            self.checks.ask(GAME_LIST, "listing a bot's games", self.player(side).get("/bot/games"), 200)?;
        Ok(games.into_iter().find(|game| game.game_id == self.id()))
    }

    /// The game before its first roll.
    pub(super) fn opening(&mut self) -> Result<(), Stop> {
        let (state, moves, listed) = (self.state()?, self.moves()?, self.listed(Side::White)?);
        self.ensure_before_roll()?;
        match listed.map(|listed| listed.seat) {
            Some(Seat::White) => self.checks.evidence.held(CHALLENGE_COLOUR),
            Some(_) => {
                return Err(self.checks.breach(CHALLENGE_COLOUR, "the challenger is seated as Black").into());
            }
            None => {}
        }
        if !self.checks.equal(
            GAME_START,
            "a new game's `version` and `dicePending`",
            (state.version, state.dice_pending),
            (0, false),
        ) {
            return Err(Stop::Ended(format!("its case stopped at a breach of {GAME_START}")));
        }
        let flaw = self.position_flaw(&state.dfen);
        self.checks.check(GAME_START, flaw.is_none(), flaw.unwrap_or_default());
        let empty = !moves.dice_pending && moves.legal_moves.as_object().is_some_and(|tree| tree.is_empty());
        if !empty {
            self.checks.evidence.breach(self.checks.breach(TREE_ROUTE, "with no roll pending, the tree is not {}"));
        }
        self.commit = state.commit.to_ascii_lowercase();
        self.check_state(GAME_STATE, "the state", &state);
        Ok(())
    }

    /// Closes both streams, and opens new ones.
    pub fn reconnect(&mut self) -> Result<(), Stop> {
        self.streams.clear();
        for side in Side::ALL {
            let mut stream = self.checks.stream("a game's stream", self.player(side).game_stream(self.id()))?;
            let line =
                self.checks.line(STREAM_SNAPSHOT, "Snapshot", &mut stream, self.checks.endpoint.config.timeout)?;
            self.ensure_before_roll()?;
            let event = self.parse(&line)?;
            let GameEvent::Snapshot { v, state, history } = event else {
                return Err(self.instead(STREAM_SNAPSHOT, "Snapshot", &event));
            };
            self.checks.equal(
                STREAM_SNAPSHOT,
                "the snapshot's `v` and history",
                (v, &history),
                (self.version, &self.turns),
            );
            self.check_state(STREAM_SNAPSHOT, "the snapshot", &state);
            self.streams.push(stream);
        }
        self.snapshot = self.version;
        Ok(())
    }

    pub fn hang_up(&mut self) {
        self.streams.clear();
    }

    /// Looks at the pending roll through every polling route.
    pub fn inspect(&mut self) -> Result<(), Stop> {
        let moves = self.moves()?;
        if moves.version > self.version && self.position_flaw(&moves.dfen).is_some() {
            let message =
                format!("the server moved on by itself, though {} turns are legal", self.rules().legal().len());
            return Err(self.on_board(self.checks.breach(TREE_LEGAL, message)).into());
        }
        self.checks.equal(
            TREE_ROUTE,
            "the tree's `version` and `dicePending`",
            (moves.version, moves.dice_pending),
            (self.version, true),
        );
        let flaw = self.position_flaw(&moves.dfen);
        self.checks.check(TREE_ROUTE, flaw.is_none(), flaw.unwrap_or_default());
        self.check_tree(&moves.legal_moves)
            .map_err(|(clause, flaw)| self.on_board(self.checks.breach(clause, flaw)))?;
        self.checks.evidence.held(TREE_LEGAL);
        self.tree = Some(moves.legal_moves);
        let state = self.state()?;
        self.check_state(GAME_STATE, "the state", &state);
        let side = Side::ALL[self.turns.len() / 2 % 2];
        let listed = self.listed(side)?;
        let entry = listed
            .as_ref()
            .map(|game| (game.seat, game.active_seat, game.dice_pending, game.version, game.time_control));
        let expected = (side.into(), self.rules().turn().into(), true, self.version, state.time_control);
        self.checks.equal(
            GAME_LIST,
            "the listed seat, active seat, `dicePending`, version and control",
            entry,
            Some(expected),
        );
        if let Some(listed) = listed {
            self.check_clocks("the list of games", listed.clocks);
        }
        Ok(())
    }

    fn check_state(&mut self, clause: ClauseId, what: &str, state: &State) {
        let actual = (state.version, state.active_seat, state.dice_pending, state.status);
        let expected = (self.version, self.rules().turn().into(), !self.rules().awaits_roll(), Status::Active {});
        self.checks.equal(
            clause,
            &format!("{what}'s version, active seat, `dicePending` and status"),
            actual,
            expected,
        );
        let flaw = self.position_flaw(&state.dfen);
        self.checks.check(clause, flaw.is_none(), format!("in {what}, {}", flaw.unwrap_or_default()));
        for side in Side::ALL {
            let (name, bot) = (&state.players.get(side).name, self.player(side).identity.bot);
            let named = name.as_ref().is_some_and(|name| name.contains(&bot.name));
            self.checks.check(clause, named, format!("{what} names {side} {name:?}, not `{bot}`"));
        }
        // These two hold only once there are clocks, and a seed has been revealed.
        if state.time_control != self.control {
            self.checks.equal(CLOCK_CONTROL, "the time control", state.time_control, self.control);
        }
        if !state.commit.eq_ignore_ascii_case(&self.commit) {
            self.checks.equal(FAIR_COMMIT, "the commitment", &state.commit, &self.commit);
        }
        let hidden = state.seed.is_none() && state.client_seeds.is_none();
        self.checks.check(FAIR_HIDDEN, hidden, format!("{what} shows the seeds of a live game"));
        self.check_clocks(what, state.clocks);
        self.check_inline(what, state.legal_moves.as_deref());
    }

    fn check_tree(&mut self, tree: &Value) -> Result<(), (ClauseId, String)> {
        let mut listed = rules::tree::turns(tree).ok_or((TREE_ROUTE, "the tree is not nested objects".into()))?;
        listed.sort_unstable();
        self.narrow(|referee| tree_flaw(referee.rules(), &listed))
    }

    /// An operator may set any cap, so null is always allowed.
    pub(super) fn check_inline(&mut self, what: &str, tree: Option<&Value>) {
        let unproven = tree.filter(|&tree| self.tree.as_deref() != Some(tree));
        let flaw = unproven.and_then(|tree| self.check_tree(tree).err()).map(|(_, flaw)| flaw);
        match flaw {
            Some(flaw) => {
                let breach = self.on_board(self.checks.breach(TREE_INLINE, format!("in {what}, {flaw}")));
                self.checks.evidence.breach(breach);
            }
            None if tree.is_some() && !self.rules().legal().is_empty() => self.checks.evidence.held(TREE_INLINE),
            None => self.checks.evidence.not_checked(TREE_INLINE, "the server inlines no tree"),
        }
    }
}
