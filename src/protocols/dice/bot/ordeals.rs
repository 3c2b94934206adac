//! What is done to a bot in mid-game, and what it must do then.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde_json::json;

use super::blame::{FALLBACK, SNAPSHOT};
use super::judge::LATE_TURNS;
use super::opponent::POLL_ROUND;
use super::sights::{self, GAME_STREAM};
use super::table::{PLAY, Table, own_turns};
use crate::conformance::bot::{Exchange, shifted};
use crate::finding::Stop;
use crate::http::{Canned, Fault, Injection};
use crate::protocols::dice::mock::wire::{self, Verdict};
use crate::protocols::dice::mock::{Room, Style};
use crate::rules::Side;
use crate::spec::{ClauseId, Field, Level, dice_api};

pub const BACKOFF: ClauseId = dice_api::CLIENT_BACKOFF;
const NO_STREAM: &str = "the bot holds no game stream";
const NO_MOVES: &str = "the bot answers by webhook, and sends no move requests";
const MOVE: &str = "/move$";
/// How long a case plays on for the sake of it, or in the hope of a roll.
const PLAY_TIME: Duration = Duration::from_secs(8);
const PLAY_TURNS: usize = 30;
/// The keep-alive is 25 seconds, and an untimed turn may last 120.
const LONG_WAIT: Duration = Duration::from_secs(90);
/// Room for waiting out every 429, even with a back-off that doubles.
const BACK_OFFS: Duration = Duration::from_secs(15);
/// How long a bot is watched for one more turn after the end.
const AFTERMATH: Duration = Duration::from_secs(2);

type End = Result<(), Stop>;

impl Table<'_> {
    fn conclude(&mut self, clause: ClauseId, tested: bool, otherwise: &str) -> End {
        if tested {
            self.evidence.held(clause);
        } else {
            self.evidence.not_checked(clause, otherwise);
            self.evidence.note(otherwise);
        }
        Ok(())
    }

    /// Plays until the game has `shown` something, or for as long as is reasonable. Says which.
    fn play_until(
        &mut self,
        clause: ClauseId,
        awaited: &str,
        shown: impl Fn(&Room, Option<Side>) -> bool,
    ) -> Result<bool, Stop> {
        let started = Instant::now();
        for _ in 0..PLAY_TURNS {
            if self.game(&shown) == Some(true) || self.is_over() || started.elapsed() > PLAY_TIME {
                break;
            }
            match self.turns(1, clause, awaited) {
                Err(Stop::Ended(_)) if self.is_over() && !self.trial.has_stalled() => break,
                end => end?,
            }
        }
        Ok(self.game(&shown) == Some(true))
    }

    pub fn plain_game(&mut self) -> End {
        // A slow opponent at first, so that a poll finds a roll that is not the bot's.
        self.opponent.think = Duration::from_millis(400);
        self.first_turn()?;
        self.forged_delivery();
        self.opponent.shows_rolls = !sights::has_webhook(self.trial.exchanges());
        self.trial.patience += POLL_ROUND;
        self.play_until(PLAY, "playing its roll", |room, house| {
            let theirs = |turn: &&wire::Turn| house.is_none_or(|side| turn.seat == side.into());
            room.turns().iter().filter(theirs).filter(|turn| !turn.moves.is_empty()).count() >= 3
        })?;
        self.trial.patience -= POLL_ROUND;
        self.opponent.shows_rolls = false;
        self.play_out()
    }

    pub fn play_out(&mut self) -> End {
        (self.opponent.think, self.opponent.style) = (Duration::ZERO, Style::Greedy);
        self.evidence.held(PLAY);
        self.play_until(PLAY, "playing its roll", |_, _| false).map(drop)
    }

    pub fn promotion(&mut self) -> End {
        const CLAUSE: ClauseId = dice_api::CLIENT_PROMOTION;
        let promoted =
            |room: &Room, house| own_turns(room, house).flat_map(|turn| &turn.moves).any(|text| text.len() == 5);
        let promoted = self.play_until(CLAUSE, "playing a roll that promotes", promoted)?;
        self.conclude(CLAUSE, promoted, "the bot never rolled a promotion")
    }

    pub fn forced_pass(&mut self) -> End {
        const CLAUSE: ClauseId = dice_api::CLIENT_PASS;
        let went_on = |room: &Room, house| {
            own_turns(room, house).skip_while(|turn| !turn.moves.is_empty()).any(|turn| !turn.moves.is_empty())
        };
        // The pass is held for a while, which is not the bot's doing.
        self.trial.patience += POLL_ROUND;
        let went_on = self.play_until(CLAUSE, "playing on after a forced pass", went_on)?;
        self.conclude(CLAUSE, went_on, "the bot never rolled a pass")
    }

    pub fn null_tree(&mut self) -> End {
        self.turns(1, FALLBACK, "playing a roll whose tree is not inlined")?;
        let fetched = self.saw(|exchange| exchange.fetches_tree() && exchange.status == 200);
        self.conclude(FALLBACK, fetched, "the bot played without fetching a tree")
    }

    pub fn bare_kings(&mut self) -> End {
        const CLAUSE: ClauseId = dice_api::CLIENT_OWN_RULES;
        self.turns(3, CLAUSE, "playing on with bare kings, which is no draw in Dice Chess")?;
        self.evidence.held(CLAUSE);
        Ok(())
    }

    /// The opponent moves, and resigns while the bot's answer is on its way.
    pub fn sudden_end(&mut self) -> End {
        self.as_opponent(|opponent, room, side| {
            if room.turn() == side {
                opponent.play(room, side);
            }
            room.resign(side);
        });
        self.await_news_of_the_end();
        let _ = (0..=LATE_TURNS).try_for_each(|sent| {
            self.trial.wait_for(AFTERMATH, |all| all.iter().filter(|each| each.is_late_turn()).count() > sent)
        });
        self.conclude(dice_api::CLIENT_FINISHED, self.is_over(), "the bot's game against itself did not end")
    }

    pub fn draw_offer(&mut self) -> End {
        const CLAUSE: ClauseId = dice_api::CLIENT_DRAW_OFFER;
        if self.game(|_, house| house).flatten().is_none() {
            return self.conclude(CLAUSE, false, "the bot plays itself");
        }
        self.opponent.offers_draw = true;
        // An answer can come so soon that the offer is never seen pending, but it bars the next one.
        self.expect(CLAUSE, "answering a draw offer", |room, house| {
            house.is_some_and(|side| !room.may_offer(side)) && room.responder().is_none()
        })?;
        let by_itself = self.saw(|each| each.path().contains("/draw/") || each.json()["acceptDraw"].is_boolean())
            || self.saw(|each| each.is_delivery() && each.json()["type"] == "drawDecision");
        self.conclude(CLAUSE, by_itself, "the server declines draws for this webhook")
    }

    /// Only the routes that the service limits. `Retry-After` comes three times, since a hasty bot may be
    /// held up once by a busy machine, and so seem patient.
    pub fn arm_rate_limits(&mut self) {
        let signing_in = (["/bot/anon", "/bot/register"], [Fault::RateLimit, Fault::RateLimit]);
        let finding_a_game = (["/bot/challenge$", "/bot/seeks$"], [Fault::BareRateLimit, Fault::RateLimit]);
        for (paths, faults) in [signing_in, finding_a_game] {
            for path in paths {
                faults.into_iter().for_each(|fault| self.trial.faults.inject(Injection::once(fault).on(path)));
            }
        }
    }

    pub fn rate_limits(&mut self) -> End {
        let patience = self.trial.patience;
        self.trial.patience += BACK_OFFS;
        let seated = self.seat(BACKOFF, "finding a game after a 429 in plain text");
        self.trial.patience = patience;
        self.trial.faults.clear();
        self.evidence.not_checked(BACKOFF, "the bot uses no route that is rate limited");
        match seated {
            // Never asking again is unwise, but it is neither a crash nor an early retry.
            Err(Stop::Diverged(breach)) if breach.field != Field::Process => Err(breach.level(Level::Should).into()),
            seated => seated,
        }
    }

    /// Disturbs every event of every stream with `faults` for two turns.
    pub fn framing(&mut self, clause: ClauseId, faults: &[Fault], awaited: &str) -> End {
        faults.iter().for_each(|&fault| self.trial.faults.inject(Injection::always(fault).on("/stream/")));
        let streams = |table: &mut Self| table.saw(Exchange::is_stream);
        let blamed = |table: &mut Self| if streams(table) { (clause, awaited) } else { (PLAY, "playing its roll") };
        // A bot shows whether it streams by the time that it has a game, or soon after.
        let _ = self.wait(self.trial.patience, |room, _| !room.is_seeding());
        for turn in 0..2 {
            if turn == 0 || streams(self) {
                let (clause, awaited) = blamed(self);
                self.seat(clause, awaited)?;
                self.turns(1, clause, awaited)?;
            }
        }
        self.trial.faults.clear();
        let struck = faults.iter().all(|&fault| self.struck(fault));
        self.conclude(clause, struck, "the bot holds no stream")
    }

    pub fn opening_snapshot(&mut self) -> End {
        self.first_turn()?;
        let streams = self.saw(Exchange::is_game_stream);
        self.conclude(SNAPSHOT, streams, NO_STREAM)
    }

    pub fn repeated_events(&mut self) -> End {
        const CLAUSE: ClauseId = dice_api::CLIENT_ONCE;
        self.opponent.think = Duration::from_millis(500);
        self.first_turn()?;
        self.trial.faults.inject(Injection::always(Fault::RepeatedState).on(GAME_STREAM));
        self.turns(2, CLAUSE, "playing on when events came twice")?;
        self.trial.linger(self.opponent.think);
        self.trial.faults.clear();
        self.evidence.held(CLAUSE);
        Ok(())
    }

    /// Ends the game's stream with `fault`, and has the reconnection meet `then`.
    pub fn lost_stream(&mut self, clause: ClauseId, fault: Fault, then: Option<Fault>, awaited: &str) -> End {
        let under_way = self.standstill()?;
        if !self.saw(|exchange| exchange.is_game_stream() && exchange.is_open_stream()) {
            return self.conclude(clause, false, NO_STREAM);
        }
        if let Some(then) = then {
            self.trial.faults.inject(Injection::once(then).on(GAME_STREAM));
        }
        self.trial.faults.end_streams(GAME_STREAM, fault);
        let patience = self.trial.patience;
        if fault == Fault::StallStream {
            self.trial.patience = LONG_WAIT;
        }
        let end = self.turns(under_way + 1, clause, awaited);
        self.trial.patience = patience;
        match end {
            Err(Stop::Diverged(stall)) if stall.clause == clause && then.is_some_and(|then| !self.struck(then)) => {
                Err(shifted(*stall, dice_api::CLIENT_RECONNECT, "opening its stream again").into())
            }
            Err(stop) => Err(stop),
            Ok(()) => {
                let struck = self.struck(then.unwrap_or(fault));
                self.conclude(clause, struck, "the bot went on by polling")
            }
        }
    }

    /// The bot's next turn is played, and `injection` decides what it hears of that.
    fn disturbed_turn(&mut self, clause: ClauseId, injection: Injection, awaited: &str) -> End {
        let under_way = self.standstill()?;
        if !self.saw(|exchange| exchange.commands("move").is_some()) {
            return self.conclude(clause, false, NO_MOVES);
        }
        let (fault, armed) = (injection.fault, self.trial.transcript.now());
        self.trial.faults.inject(injection.on(MOVE));
        // One turn meets the fault, and the next shows that the bot has survived it.
        self.turns(under_way + 2, clause, awaited)?;
        let struck = self.saw(|exchange| exchange.struck(fault).is_some_and(|at| at >= armed));
        self.conclude(clause, struck, NO_MOVES)
    }

    fn answered(&mut self, clause: ClauseId, status: StatusCode, json: String, awaited: &str) -> End {
        self.disturbed_turn(clause, Injection::answer(Canned { status, json, takes_effect: true }), awaited)
    }

    /// As if a copy of its request had got there first.
    pub fn refusal(&mut self) -> End {
        let verdict = json!(Verdict::refused(wire::NOT_YOUR_TURN)).to_string();
        self.answered(dice_api::CLIENT_REFUSAL, StatusCode::CONFLICT, verdict, "playing on after a 409")
    }

    pub fn no_verdict(&mut self) -> End {
        self.answered(dice_api::CLIENT_NO_VERDICT, StatusCode::ACCEPTED, String::new(), "playing on after an empty 202")
    }

    pub fn gateway_timeout(&mut self) -> End {
        let message = json!("the game server did not answer").to_string();
        self.answered(dice_api::CLIENT_REREAD, StatusCode::GATEWAY_TIMEOUT, message, "playing on after a 504")
    }

    pub fn unanswered(&mut self) -> End {
        self.first_turn()?;
        self.trial.patience = LONG_WAIT;
        let awaited = "giving up on a move request that was never answered";
        self.disturbed_turn(dice_api::CLIENT_TIMEOUT, Injection::once(Fault::Unanswered), awaited)
    }
}
