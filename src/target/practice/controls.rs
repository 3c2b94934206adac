//! What each of the app's controls promises, judged on the answer that it gave.

use super::daily::{Calendar, Ledger};
use super::judge::{JobResults, Memory};
use super::sitting::{Sitting, Squared, breach};
use crate::practice::Request;
use crate::rules::{Game, Move, Referee, Setup, Side, TimeControl};
use crate::scenario::practice::{Day, PracticeSetup, SideChoice};
use crate::spec::{ClauseId, shogi_practice};

/// The clause that an operation puts to the test first.
pub fn clause_of(request: &Request) -> ClauseId {
    match request {
        Request::Practice { .. } => shogi_practice::SIDE_CHOICE,
        Request::Decide { .. } | Request::Resign | Request::Other => shogi_practice::LEVEL_RULES,
        Request::Hint => shogi_practice::HINT_LEGAL,
        Request::Undo => shogi_practice::UNDO_EXACT,
        Request::Restart => shogi_practice::RESTART_OPENING,
        Request::Fresh => shogi_practice::FRESH_SEED,
        Request::Reload => shogi_practice::AUTOSAVE_RELOAD,
        Request::Daily { .. } | Request::Resume => shogi_practice::DAILY_AUTOSAVE,
    }
}

/// What the app should hold in one browser.
pub struct Visit {
    practice: Sitting,
    daily: Option<(Day, Sitting)>,
    in_daily: bool,
    choice: SideChoice,
    ledger: Ledger,
    /// The spec promises one Undo, of a decision made on this page in a game that is still going on.
    undo_is_due: bool,
}

impl Visit {
    pub fn open(
        setup: &PracticeSetup,
        start: Referee,
        memory: &mut Memory,
        verdicts: &mut JobResults<'_>,
    ) -> Squared<Self> {
        let view = verdicts.view;
        let mut practice = new_game(start, setup.side.fixed(), verdicts);
        match setup.side.fixed() {
            Some(side) if side != practice.side => {
                return Err(breach(shogi_practice::SIDE_CHOICE, "the player's side", side, practice.side));
            }
            Some(_) => verdicts.evidence.held(shogi_practice::SIDE_CHOICE),
            None => {}
        }
        let (kept, level) = (shogi_practice::SEED_KEPT, setup.level.name());
        verdicts.equal(kept, "the level", level, view.level.as_deref());
        practice.level.get_or_insert_with(|| level.into());
        match (&setup.seed, &view.seed) {
            (Some(seed), shown) => {
                // An app may turn a seed that is not a number into one.
                if seed.parse::<u32>().is_ok() {
                    verdicts.equal(kept, "the seed", seed, shown.as_ref());
                }
                practice.seed.get_or_insert_with(|| seed.clone());
            }
            (None, Some(seed)) => {
                verdicts.settle(shogi_practice::SEED_CREATED, !seed.is_empty(), "the seed", "a new one", "none");
                verdicts.created_seed();
            }
            (None, None) => verdicts.unshown(shogi_practice::SEED_CREATED, "the seed"),
        }
        memory.follow(&mut practice, shogi_practice::SIDE_CHOICE, verdicts)?;
        if let Some(seed) = practice.seed.as_ref().filter(|_| setup.side == SideChoice::Random) {
            memory.random_side(seed, practice.side, verdicts);
        }
        Ok(Self {
            practice,
            daily: None,
            in_daily: false,
            choice: setup.side,
            ledger: Ledger::default(),
            undo_is_due: false,
        })
    }

    pub fn today(&self) -> Option<Day> {
        self.daily.as_ref().map(|(day, _)| *day)
    }

    pub fn sitting(&mut self) -> &mut Sitting {
        match &mut self.daily {
            Some((_, daily)) if self.in_daily => daily,
            _ => &mut self.practice,
        }
    }

    /// Whether the spec lets the app answer this request with an error.
    pub fn may_refuse(&mut self, request: &Request) -> bool {
        let restricted = self.in_daily || self.sitting().is_over();
        match request {
            Request::Undo => restricted || !self.undo_is_due,
            Request::Hint | Request::Restart | Request::Resign => restricted,
            Request::Fresh => self.in_daily,
            _ => false,
        }
    }

    pub fn judge(
        &mut self,
        request: &Request,
        memory: &mut Memory,
        calendar: &mut Calendar,
        verdicts: &mut JobResults<'_>,
    ) -> Squared<()> {
        let clause = clause_of(request);
        let ignored =
            self.may_refuse(request) && verdicts.view.hint.is_none() && self.sitting().is_shown_by(verdicts.view);
        match request {
            Request::Decide { r#move } => self.decided(Move::new(r#move).unwrap_or(Move::PASS), memory, verdicts)?,
            Request::Resign => {
                let sitting = self.sitting();
                _ = sitting.game.resign(sitting.side);
            }
            _ if ignored => self.sitting().aided |= verdicts.view.assisted == Some(true),
            Request::Hint => self.hinted(verdicts)?,
            Request::Undo => self.undone(verdicts)?,
            Request::Restart => {
                self.begin_again(clause, memory, verdicts)?;
                self.aided(shogi_practice::RESTART_ASSISTED, verdicts);
            }
            Request::Fresh => self.freshened(memory, verdicts)?,
            Request::Daily { date } if self.today() != Some(*date) => {
                let mut daily = new_game(initial(), None, verdicts);
                daily.level = daily.level.or_else(|| self.practice.level.clone());
                calendar.opened(*date, &daily, Some(&self.practice), verdicts);
                memory.follow(&mut daily, shogi_practice::DAILY_SEED, verdicts)?;
                (self.daily, self.in_daily) = (Some((*date, daily)), true);
            }
            Request::Daily { .. } | Request::Resume => {
                self.in_daily = *request != Request::Resume;
                self.restored(clause, memory, verdicts)?;
            }
            _ => self.restored(clause, memory, verdicts)?,
        }
        self.undo_is_due = matches!(request, Request::Decide { .. }) || (self.undo_is_due && *request == Request::Hint);
        Ok(())
    }

    /// Judges what holds whatever the request was.
    pub fn standing(&mut self, verdicts: &mut JobResults<'_>) {
        verdicts.standing(self.sitting());
        match &self.daily {
            Some((day, daily)) if self.in_daily => self.ledger.judge(Some(*day), daily, verdicts),
            _ => self.ledger.judge(None, &self.practice, verdicts),
        }
    }

    fn decided(&mut self, mv: Move, memory: &mut Memory, verdicts: &mut JobResults<'_>) -> Squared<()> {
        let sitting = self.sitting();
        sitting.check_identity(verdicts.view, shogi_practice::SEED_KEPT)?;
        sitting.decisions.push(sitting.moves.len());
        sitting.push(mv);
        memory.follow(sitting, shogi_practice::LEVEL_RULES, verdicts)
    }

    fn hinted(&mut self, verdicts: &mut JobResults<'_>) -> Squared<()> {
        let (sitting, clause) = (self.sitting(), shogi_practice::HINT_LEGAL);
        verdicts.shows(sitting, shogi_practice::HINT_UNCHANGED)?;
        match verdicts.view.hint.as_ref().map(|hint| sitting.legal(hint, clause, "Hint suggested")) {
            Some(Ok(_)) => verdicts.evidence.held(clause),
            Some(Err(divergence)) => verdicts.evidence.breach(*divergence),
            None => verdicts.unshown(clause, "its hint"),
        }
        self.aided(shogi_practice::HINT_ASSISTED, verdicts);
        Ok(())
    }

    fn undone(&mut self, verdicts: &mut JobResults<'_>) -> Squared<()> {
        let sitting = self.sitting();
        *sitting = sitting.rewound(sitting.decisions.last().copied().unwrap_or(sitting.moves.len()));
        verdicts.shows(sitting, shogi_practice::UNDO_EXACT)?;
        self.aided(shogi_practice::UNDO_ASSISTED, verdicts);
        Ok(())
    }

    fn aided(&mut self, clause: ClauseId, verdicts: &mut JobResults<'_>) {
        verdicts.assisted(clause, true);
        self.sitting().aided = true;
    }

    /// The same game from its start. Whether the Assisted mark survives that is left open.
    fn begin_again(&mut self, clause: ClauseId, memory: &mut Memory, verdicts: &mut JobResults<'_>) -> Squared<()> {
        let sitting = self.sitting();
        *sitting = Sitting { marked: false, ..sitting.rewound(0) };
        sitting.check_identity(verdicts.view, clause)?;
        memory.follow(sitting, clause, verdicts).inspect(|()| verdicts.evidence.held(clause))
    }

    /// A saved game comes back as it was. One that has ended may also begin again.
    fn restored(&mut self, clause: ClauseId, memory: &mut Memory, verdicts: &mut JobResults<'_>) -> Squared<()> {
        let sitting = self.sitting();
        if sitting.is_over() && !sitting.is_shown_by(verdicts.view) {
            return self.begin_again(clause, memory, verdicts);
        }
        verdicts.shows(sitting, clause)
    }

    fn freshened(&mut self, memory: &mut Memory, verdicts: &mut JobResults<'_>) -> Squared<()> {
        let clause = shogi_practice::FRESH_SEED;
        let mut fresh = new_game(initial(), self.choice.fixed(), verdicts);
        match &fresh.seed {
            Some(seed) if fresh.seed == self.practice.seed => return Err(breach(clause, "the seed", "another", seed)),
            Some(_) => verdicts.evidence.held(clause),
            None => verdicts.unshown(clause, "the seed"),
        }
        verdicts.created_seed();
        memory.follow(&mut fresh, clause, verdicts)?;
        (self.practice, self.in_daily) = (fresh, false);
        Ok(())
    }
}

pub fn initial() -> Referee {
    Referee::new(&Setup::initial(Game::Shogi), TimeControl::Unlimited).expect("the initial position is valid")
}

/// An app that does not say which side the player has shows it by whether the computer has moved.
fn new_game(start: Referee, chosen: Option<Side>, verdicts: &JobResults<'_>) -> Sitting {
    let (view, first) = (verdicts.view, start.rules().turn());
    let waiting = Sitting::new(start, first, view);
    let untouched = waiting.is_shown_by(view);
    Sitting { side: view.side.or(chosen).unwrap_or(if untouched { first } else { !first }), ..waiting }
}
