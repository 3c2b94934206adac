//! A game on a server that we cannot see into. We hold both seats, follow the server's dice with
//! the reference, and hold every event and every view of the game to it.

mod aim;
mod clocks;
mod ending;
mod events;
mod outlook;
mod views;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub use aim::{Aim, Rarity};

use super::Checks;
use crate::conformance::Window;
use crate::finding::{Divergence, Stop};
use crate::http::{Events, HttpCall, block_on};
use crate::protocols::dice::mock::wire::{self, GameEvent, Seat, TimeControl, Tree, Turn, Verdict};
use crate::protocols::dice::mock::{Api, SEED_WAIT};
use crate::rules::{DiceRevision, Game, Move, Referee, Refusal, Roll, Rules, Setup, Side};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

/// A live game. Dropping it resigns, so that no game is left behind.
struct Seats {
    id: String,
    players: [Api; 2],
    live: bool,
}

impl Drop for Seats {
    fn drop(&mut self) {
        if self.live {
            let _ = block_on(self.players[0].command(&self.id, "resign").send());
        }
    }
}

pub struct FollowedGame<'a, 'p> {
    pub checks: &'a mut Checks<'p>,
    /// Whether each roll is also looked at through the polling routes.
    pub inspects: bool,
    seats: Seats,
    streams: Vec<Events>,
    control: TimeControl,
    /// The game by each revision of the rules that the server has not yet contradicted. Never empty.
    referees: Vec<Referee>,
    version: u64,
    /// The version of the snapshots that opened the streams.
    snapshot: u64,
    commit: String,
    /// When the game was made.
    began: Window,
    /// The seeds that each seat may rightly turn out to have.
    seeds: [Vec<String>; 2],
    turns: Vec<Turn>,
    /// Every roll so far.
    dice: Vec<Vec<u8>>,
    /// The pending roll's tree, once it has been found right.
    tree: Option<Tree>,
    timing: clocks::Timing,
}

impl<'a, 'p> FollowedGame<'a, 'p> {
    /// Starts a game between our two players, with both seeds sent and a roll pending.
    pub fn rolled(checks: &'a mut Checks<'p>, control: TimeControl) -> Result<Self, Stop> {
        let mut followed = Self::start(checks, control)?;
        followed.seed_both()?;
        Ok(followed)
    }

    pub fn start(checks: &'a mut Checks<'p>, control: TimeControl) -> Result<Self, Stop> {
        let [white, black, _] = checks.endpoint.state.bots.clone();
        Self::between(checks, [white, black], control)
    }

    /// Starts a game, and opens both seats' streams.
    pub fn between(checks: &'a mut Checks<'p>, players: [Api; 2], control: TimeControl) -> Result<Self, Stop> {
        let (id, earliest) = checks.pair(&players[0], &players[1], control)?;
        let referee =
            |revision| Referee::new(&Setup { revision, ..Setup::initial(Game::Dice) }, Default::default()).ok();
        let mut followed = Self {
            inspects: true,
            streams: Vec::new(),
            control,
            referees: [DiceRevision::Revised, DiceRevision::Earlier].into_iter().filter_map(referee).collect(),
            version: 0,
            snapshot: 0,
            commit: String::new(),
            began: Window { earliest, latest: checks.endpoint.now() },
            seeds: players.each_ref().map(|player| vec![player.identity.id.clone()]),
            seats: Seats { id, players, live: true },
            turns: Vec::new(),
            dice: Vec::new(),
            tree: None,
            timing: clocks::Timing::new(control),
            checks,
        };
        followed.opening()?;
        followed.reconnect()?;
        Ok(followed)
    }

    /// How long an unprompted event may take to reach us, beyond the tolerance: 1.5 s by default.
    fn delivery_time(&self) -> Duration {
        self.checks.endpoint.config.timeout.mul_f32(0.15)
    }

    pub fn id(&self) -> &str {
        &self.seats.id
    }

    pub fn player(&self, side: Side) -> Api {
        self.seats.players[side.index()].clone()
    }

    pub fn rules(&self) -> &(dyn Rules + 'static) {
        self.referees[0].rules()
    }

    pub fn is_over(&self) -> bool {
        !self.seats.live
    }

    pub fn has_passed(&self) -> bool {
        self.turns.iter().any(|turn| turn.moves.is_empty())
    }

    /// Whether every revision of the rules that is still in question refuses `turn`.
    pub fn forbids(&self, turn: Move) -> bool {
        self.referees.iter().all(|referee| referee.rules().after(turn).is_err())
    }

    /// Skips the case if the first roll may have come by itself before what was just asked.
    fn ensure_before_roll(&self) -> Result<(), Stop> {
        let late = self.dice.is_empty()
            && self.checks.endpoint.now() + self.checks.endpoint.config.tolerance > self.began.earliest + SEED_WAIT;
        if late {
            Err(self.checks.endpoint.unlucky("the server was too slow to be asked anything before the first roll"))
        } else {
            Ok(())
        }
    }

    /// Sends a seed. The first of a proper length before the roll is the one that counts.
    pub fn seed(&mut self, side: Side, seed: &str) -> Result<(), Stop> {
        let (player, proper) = (self.player(side), (16..=256).contains(&seed.chars().count()));
        let clause = if proper { FAIR_SEEDS } else { FAIR_SEED_LENGTH };
        let reply = self.checks.send(clause, "a dice seed", player.seed(self.id(), seed))?;
        if reply.status != 202 {
            self.checks.evidence.breach(self.checks.wrong_status(clause, "a dice seed", &reply, 202));
        }
        if proper && self.dice.is_empty() && self.seeds[side.index()] == [player.identity.id.as_str()] {
            // One that may have come too late may rightly be dropped.
            let surely = self.ensure_before_roll().is_ok();
            self.seeds[side.index()].retain(|_| !surely);
            self.seeds[side.index()].push(seed.into());
        }
        Ok(())
    }

    pub fn seed_both(&mut self) -> Result<(), Stop> {
        // On a slow day the roll has come by itself already.
        let asked = self.checks.endpoint.now().min(self.began.earliest + SEED_WAIT);
        Side::ALL.into_iter().try_for_each(|side| self.seed(side, &format!("touchmove-{side}-seed")))?;
        let seeded = self.checks.endpoint.now();
        let roll = self.event(FAIR_SEED_WAIT, "the first roll")?;
        let waited = self.checks.endpoint.now() - seeded;
        let is_late = waited >= 2 * self.delivery_time() + self.checks.endpoint.config.tolerance;
        let flaw = format!("the first roll came {} ms after the second seed", waited.as_millis());
        self.checks.record(FAIR_SEED_WAIT, is_late.then(|| self.checks.late(FAIR_SEED_WAIT, flaw)));
        self.follow(roll, asked)
    }

    /// Waits for a first roll that comes by itself.
    pub fn outwait_seeds(&mut self) -> Result<(), Stop> {
        let roll = self.timely(FAIR_SEED_WAIT, "the first roll", self.began, SEED_WAIT)?;
        self.follow(roll, self.began.earliest)
    }

    fn on_board(&self, breach: Divergence) -> Divergence {
        Divergence { fen: self.rules().fen(), board: Some(self.rules().diagram()), ..breach }
    }

    /// Keeps the revisions of the rules that pass `test`, unless none does.
    fn narrow<E>(&mut self, test: impl Fn(&mut Referee) -> Result<(), E>) -> Result<(), E> {
        let results: Vec<Result<(), E>> = self.referees.iter_mut().map(test).collect();
        if results.iter().all(Result::is_err) {
            return results.into_iter().next().unwrap_or(Ok(()));
        }
        let mut results = results.iter();
        self.referees.retain(|_| results.next().is_some_and(Result::is_ok));
        Ok(())
    }

    /// Why `dfen` is not the reference's position with its dice, if it is not.
    fn position_flaw(&mut self, dfen: &str) -> Option<String> {
        let (ours, pool) = (self.rules().fen(), |dfen: &str| dfen.split(' ').nth(6).map(str::to_owned));
        let flaw = self.narrow(|referee| referee.rules().check_fen(dfen, None)).err().map(|refusal| refusal.reason);
        let flaw =
            flaw.or_else(|| (pool(dfen).filter(|pool| pool != "-") != pool(&ours)).then(|| "the dice differ".into()));
        flaw.map(|flaw| format!("`{dfen}` should be `{ours}`: {flaw}"))
    }

    /// Follows rolls and passes, from `event` until a seat has a turn to play or the game is over.
    /// The server acted after `asked`.
    fn follow(&mut self, mut event: GameEvent, asked: Instant) -> Result<(), Stop> {
        loop {
            let GameEvent::DiceRolled { seat, dice, dfen, clocks, legal_moves, .. } = event else {
                return Err(self.instead(STREAM_EVENTS, "DiceRolled", &event));
            };
            let (side, roll) = (self.rules().turn(), Roll::new(&dice).filter(|_| dice.len() == 3));
            let Some(roll) = roll.filter(|_| seat == side.into()) else {
                return Err(self
                    .checks
                    .breach(ROLL_DFEN, format!("{seat:?} is rolled {dice:?}, with {side} to move"))
                    .into());
            };
            self.narrow(|referee| referee.roll(&roll))
                .map_err(|refusal| self.checks.breach(ROLL_DFEN, refusal.reason))?;
            self.dice.push(dice);
            self.tree = None;
            let flaw = self.position_flaw(&dfen);
            self.checks.check(ROLL_DFEN, flaw.is_none(), flaw.unwrap_or_default());
            self.timing.start(side, Window { earliest: asked, latest: self.checks.endpoint.now() });
            self.check_clocks("DiceRolled", clocks);
            let passes = self.rules().legal().is_empty();
            if self.inspects && !passes {
                self.inspect()?;
            }
            // With the whole tree unseen, a wrong inline one could not be told from wrong rules.
            self.check_inline("DiceRolled", legal_moves.as_deref().filter(|_| self.inspects));
            if !passes {
                return Ok(());
            }
            self.played(Move::PASS, MOVE_PASS, asked)?;
            if self.rules().outcome().is_some() {
                return self.ended(GAME_ENDING);
            }
            event = self.event(STREAM_EVENTS, "DiceRolled")?;
        }
    }

    /// Reads the `TurnPlayed` of `turn`, and plays it on the reference.
    fn played(&mut self, turn: Move, clause: ClauseId, asked: Instant) -> Result<(), Stop> {
        let (side, expected) = (self.rules().turn(), wire::micro_moves(turn));
        let event = self.event(clause, "TurnPlayed")?;
        let GameEvent::TurnPlayed { seat, moves, fen_after, .. } = event else {
            return Err(self.instead(clause, "TurnPlayed", &event));
        };
        self.checks.equal(clause, "the seat and moves of TurnPlayed", (seat, &moves), (side.into(), &expected));
        let before = self.rules().diagram();
        self.narrow(|referee| referee.play(turn))
            .map_err(|refusal: Refusal| self.checks.breach(clause, refusal.reason))?;
        if let Some(flaw) = self.position_flaw(&fen_after) {
            let breach = self.checks.breach(MOVE_PLAYED, format!("after {expected:?}, {flaw}"));
            return Err(breach.values(self.rules().fen(), fen_after).on_board(before, turn.squares()).into());
        }
        self.timing.stop(side, turn != Move::PASS, Window { earliest: asked, latest: self.checks.endpoint.now() });
        self.turns.push(Turn {
            seat: side.into(),
            dice: self.dice.last().cloned().unwrap_or_default(),
            moves: expected,
            fen_after,
        });
        Ok(())
    }

    /// Sends a legal turn with `extra` fields, and reads its event. What follows is left unread.
    pub fn submit(&mut self, turn: Move, mut extra: Value) -> Result<(), Stop> {
        let (asked, what) = (self.checks.endpoint.now(), format!("the legal turn {turn}"));
        extra["moves"] = json!(wire::micro_moves(turn));
        let reply = self.checks.send(
            MOVE_VERDICT,
            &what,
            self.player(self.rules().turn()).command(self.id(), "move").json(&extra),
        )?;
        // An empty 202 says that the verdict was slow in coming.
        let slow = reply.status == 202 && reply.sent.elapsed() + self.checks.endpoint.config.tolerance >= SEED_WAIT;
        let verdict: Option<Verdict> =
            (!slow).then(|| self.checks.read(MOVE_VERDICT, &what, &reply, 200)).transpose()?;
        self.played(turn, MOVE_PLAYED, asked)?;
        if let Some(Verdict { applied, version, .. }) = verdict {
            self.checks.equal(
                MOVE_VERDICT,
                "the verdict's `applied` and `version`",
                (applied, version),
                (true, Some(self.version)),
            );
        }
        Ok(())
    }

    /// Plays a legal turn, and follows the game to its next turn or its end.
    pub fn play(&mut self, turn: Move) -> Result<(), Stop> {
        let asked = self.checks.endpoint.now();
        self.submit(turn, json!({}))?;
        self.go_on(asked)
    }

    /// Follows a turn that the server was given in some other way.
    pub fn expect_turn(&mut self, turn: Move, clause: ClauseId) -> Result<(), Stop> {
        self.played(turn, clause, self.began.earliest)?;
        self.go_on(self.began.earliest)
    }

    pub fn go_on(&mut self, asked: Instant) -> Result<(), Stop> {
        if self.rules().outcome().is_some() {
            return self.ended(GAME_ENDING);
        }
        let roll = self.event(STREAM_EVENTS, "DiceRolled")?;
        self.follow(roll, asked)
    }

    /// Sends a command that must be refused for `reason`.
    pub fn refuse(
        &mut self,
        clause: ClauseId,
        what: &str,
        side: Side,
        call: HttpCall,
        reason: &str,
    ) -> Result<(), Stop> {
        let reply = self.checks.send(clause, what, call)?;
        self.ensure_before_roll()?;
        let verdict: Verdict = self.checks.read(clause, what, &reply, 409).map_err(|stop| match stop {
            Stop::Diverged(breach) => self.on_board(*breach).into(),
            stop => stop,
        })?;
        let (actual, expected) = ((verdict.applied, verdict.reason.as_deref()), (false, Some(reason)));
        self.checks.equal(clause, &format!("the verdict on {what}"), actual, expected);
        self.rejected(STREAM_REJECTED, side, verdict.reason.as_deref())
    }

    pub fn rejected(&mut self, clause: ClauseId, side: Side, told: Option<&str>) -> Result<(), Stop> {
        self.ensure_before_roll()?;
        let event = self.event(clause, "Rejected")?;
        let GameEvent::Rejected { seat, reason, .. } = &event else {
            return Err(self.instead(clause, "Rejected", &event));
        };
        let expected = (Seat::from(side), told.unwrap_or(reason));
        self.checks.equal(clause, "the seat and reason of Rejected", (*seat, reason.as_str()), expected);
        Ok(())
    }
}
