//! The steps that ask a rules library for SAN, for a verdict on a position, or to read a record.

use super::{OpenSession, Replay, breaches_in};
use crate::finding::{Divergence, Stop};
use crate::input::excerpt;
use crate::record::{self, MainLine};
use crate::rules::{Move, Setup};
use crate::run::compare::{moves, position};
use crate::run::library::{san, validity};
use crate::run::timeline::Moment;
use crate::run::{Answer, Observation, Question, expect};
use crate::scenario::library::{LibraryStep, Record};
use crate::scenario::{Scenario, Step};
use crate::spec::{ClauseId, Field, Level};

/// How much of a record a divergence quotes.
const QUOTED_LINES: usize = 40;

impl<'a> Replay<'a> {
    pub(super) fn take_library_step(&mut self, session: &mut OpenSession<'a>, step: &LibraryStep) -> Result<(), Stop> {
        match step {
            LibraryStep::San(all) => all.iter().try_for_each(|(text, stated)| {
                let mv = self.legal_move(text)?;
                let clause = san::writing_clauses(self.game.rules(), mv)[0];
                self.confirm(clause, Field::San, &format!("the SAN of {mv}"), stated, &self.game.rules().notation(mv))?;
                self.ask_san(session, mv)
            }),
            LibraryStep::Parse(all) => {
                all.iter().try_for_each(|(text, mv)| self.ask_parse(session, text, mv.as_deref()))
            }
            LibraryStep::TakeBack(count) => (0..*count).try_for_each(|_| self.take_back(session)),
            LibraryStep::Validate { fens, valid } => {
                fens.iter().try_for_each(|fen| self.ask_validity(session, fen, *valid))
            }
            LibraryStep::Record(record) => self.ask_record(session, record),
        }
    }

    fn legal_move(&self, text: &str) -> Result<Move, Stop> {
        let rules = self.game.rules();
        rules.read_move(text).and_then(|mv| rules.after(mv).map(|_| mv)).map_err(|refusal| self.refused(text, &refusal))
    }

    /// Checks a statement of the scenario against the reference.
    fn confirm(&mut self, clause: ClauseId, field: Field, what: &str, stated: &str, found: &str) -> Result<(), Stop> {
        if stated != found {
            let message = format!("{what}: expected {stated}, found {found}");
            return Err(expect::mistake_in(self.scenario, clause, field, message).values(stated, found).into());
        }
        if self.target.is_reference() {
            self.evidence.compared(field);
        }
        Ok(())
    }

    /// `None` if there is no answer to judge. Then `clauses` cannot pass, unless nobody was asked.
    fn ask(
        &mut self,
        session: &mut OpenSession<'a>,
        question: Question<'_>,
        label: String,
        clauses: &[ClauseId],
    ) -> Result<Option<Answer>, Stop> {
        if self.target.is_reference() || self.is_control {
            return Ok(None);
        }
        let moment = Moment::of_question(label, &self.game, self.number);
        self.timeline.get_or_insert_default().push(moment);
        let reason = match session.ask(question) {
            Ok(Answer::Unsupported) => format!("the adapter left a question in \"{}\" unanswered", self.scenario.name),
            Ok(answer) => {
                self.evidence.coverage.features.insert(question.feature());
                return Ok(Some(answer));
            }
            Err(Stop::Diverged(crash)) if crash.field == Field::Process => {
                let reason = format!("blocked by the finding {}", crash.signature().id());
                self.go_on_after_crash(session, *crash, false)?;
                reason
            }
            Err(stop) => return Err(stop),
        };
        clauses.iter().for_each(|&clause| self.evidence.avoided(clause, &reason));
        Ok(None)
    }

    /// Records `faults`, or that `clauses` held. `control` plays the moves in question.
    fn judge(
        &mut self,
        field: Field,
        clauses: &[ClauseId],
        faults: Vec<Divergence>,
        control: (Setup, Vec<Step>),
    ) -> Result<(), Stop> {
        self.evidence.compared(field);
        if faults.is_empty() {
            clauses.iter().for_each(|&clause| self.evidence.held(clause));
            return Ok(());
        }
        // Code that has the rule itself wrong cannot write or read the move either. That is one fault.
        let found = breaches_in(&Scenario::new("control", control.0).with_steps(control.1), self.target)?;
        let is_about_moves = |found: &&Divergence| match found.field {
            Field::Fen => !found.clause.evidence.contains(&Field::Counters),
            field => matches!(field, Field::Legal | Field::Move | Field::Check),
        };
        let cause = found.iter().filter(|found| found.fails() && found.step > 0).find(is_about_moves);
        let cause = cause.or_else(|| found.iter().find(|found| found.fails() && found.field == Field::Legal));
        for mut fault in faults {
            if let Some(cause) = cause.filter(|_| fault.fails()) {
                (fault.kind, fault.variants) = (cause.kind.clone(), cause.variants.clone());
                (fault.cause, fault.shared, fault.broader) = (Some(cause.clause), cause.shared.clone(), Vec::new());
            }
            self.record(fault, self.comparison.is_past_the_end());
        }
        Ok(())
    }

    pub(super) fn ask_san(&mut self, session: &mut OpenSession<'a>, mv: Move) -> Result<(), Stop> {
        let clauses = san::writing_clauses(self.game.rules(), mv);
        let Some(answer) = self.ask(session, Question::San(mv), format!("san: {mv}"), &clauses)? else { return Ok(()) };
        let faults = san::writing_faults(self.game.rules(), mv, answer.text());
        self.judge(Field::San, &clauses, faults, (self.game.rules().setup(), vec![Step::play(mv)]))
    }

    fn ask_parse(&mut self, session: &mut OpenSession<'a>, text: &str, stated: Option<&str>) -> Result<(), Stop> {
        let reading = san::Reading::of(self.game.rules(), text);
        let name = |mv: Option<Move>| mv.map_or("illegal".into(), |mv| mv.to_string());
        let (stated, text) = (stated.map(|mv| self.legal_move(mv)).transpose()?, &*excerpt(text, 100));
        self.confirm(reading.clause, Field::San, &format!("`{text}`"), &name(stated), &name(reading.mv))?;
        let clauses = [reading.clause];
        let Some(answer) = self.ask(session, Question::Parse(text), format!("parse: {text}"), &clauses)? else {
            return Ok(());
        };
        let fault = reading.fault(self.game.rules(), text, answer.text());
        let control = (self.game.rules().setup(), reading.mv.iter().map(Step::play).collect());
        self.judge(Field::San, &clauses, fault.into_iter().collect(), control)
    }

    fn ask_validity(&mut self, session: &mut OpenSession<'a>, fen: &str, stated: bool) -> Result<(), Stop> {
        let (clause, flaw) = validity::judge(self.game.game(), fen);
        let (valid, word) = (flaw.is_none(), |valid| if valid { "valid" } else { "invalid" });
        let quoted = format!("`{}`", excerpt(fen, 200));
        self.confirm(clause, Field::Validity, &quoted, word(stated), word(valid))?;
        let Some(answer) = self.ask(session, Question::Validate(fen), format!("validate: {quoted}"), &[clause])? else {
            return Ok(());
        };
        self.evidence.compared(Field::Validity);
        if matches!(answer, Answer::Valid(true)) == valid {
            self.evidence.held(clause);
            return Ok(());
        }
        // Libraries test for each kind of unreachable position apart, so one gap must not hide another.
        let kind = flaw.as_deref().filter(|_| clause.level == Level::Should).map(validity::kind_of).unwrap_or_default();
        let message =
            format!("{quoted} is called {}{}", word(!valid), flaw.map(|why| format!(": {why}")).unwrap_or_default());
        let fault = Divergence::new(clause, Field::Validity, message).kind(&kind);
        self.record(fault.values(word(valid), word(!valid)), false);
        Ok(())
    }

    fn ask_record(&mut self, session: &mut OpenSession<'a>, record: &Record) -> Result<(), Stop> {
        let Record { format, ref text, ref fen, clause } = *record;
        let question = Question::Record(format, text);
        let mut about_format = self.scenario.covers.iter().copied().filter(|it| it.feature == Some(question.feature()));
        let line = record::main_line(format, text);
        let plain = record::write::plain_clause(format, line.as_ref().is_ok_and(|line| line.setup.fen.is_some()));
        let mut clause = clause.or_else(|| about_format.next()).unwrap_or(plain);
        let stated = fen.as_deref().unwrap_or("illegal");
        let found = match &line {
            Ok(line) if line.end.check_fen(stated, None).is_ok() => stated.into(),
            Ok(line) => line.end.fen(),
            Err(_) if fen.is_none() => stated.into(),
            Err(why) => format!("illegal ({why})"),
        };
        self.confirm(clause, Field::Record, "the end of the record", stated, &found)?;

        let label = format!("record: {}", format.name());
        let Some(answer) = self.ask(session, question, label, &[clause])? else { return Ok(()) };
        let mut fault = record_fault(line.as_ref().ok(), &answer, clause);
        let mut control = (self.scenario.setup.clone(), Vec::new());
        if let (Some(wrong), Ok(line)) = (&mut fault, &line) {
            // If the same game is misread with nothing but its moves, the rest of the record is not to blame.
            let bare = record::write::record(format, &line.setup, &line.moves, plain, &mut fastrand::Rng::with_seed(0));
            if clause != plain
                && record_fault(Some(line), &session.ask(Question::Record(format, &bare))?, plain).is_some()
            {
                self.evidence.avoided(clause, format!("blocked by a failure of {plain}"));
                (clause, wrong.clause, wrong.level) = (plain, plain, plain.level);
            }
            control = (line.setup.clone(), line.moves.iter().map(Step::play).collect());
        }
        let faults = fault.map(|fault| fault.proof(text.lines().take(QUOTED_LINES))).into_iter().collect();
        self.judge(Field::Record, &[clause], faults, control)?;
        self.load_game_again(session).map(drop)
    }
}

/// What is wrong with `answer` to a record that has this main line, or that must be refused.
fn record_fault(line: Option<&MainLine>, answer: &Answer, clause: ClauseId) -> Option<Divergence> {
    // One gap in a reader makes it refuse some records and misread others, so there is one kind for both.
    let fault = |message: &str| Divergence {
        context: "in a game record".into(),
        ..Divergence::new(clause, Field::Record, message).kind("record misread")
    };
    let (end, seen) = match (line, answer) {
        (_, Answer::Unsupported) | (None, Answer::Refused) => return None,
        (Some(line), Answer::Shown(seen)) => (&*line.end, seen),
        (Some(line), _) => return Some(fault("a valid record is refused").values(line.end.fen(), "illegal")),
        (None, _) => return Some(fault("a record with an illegal move is accepted").values("illegal", "a position")),
    };
    let Observation { fen, legal, .. } = &**seen;
    // Some libraries number the moves of a record from 1, wherever it starts.
    let in_position =
        fen.iter().flat_map(|fen| position::fen(end, fen, None)).find(|(part, _)| !position::is_counter(*part));
    let listed = legal.iter().filter(|legal| fen.is_none() && !(legal.is_empty() && end.outcome().is_some()));
    let wrong = in_position
        .map(|it| it.1)
        .or_else(|| Some(listed.flat_map(|legal| moves::list(end, legal)).next()?.divergence))?;
    let message = format!("at the end of the record, {}", wrong.message);
    Some(Divergence { fen: end.fen(), board: wrong.board, ..fault(&message).values(wrong.expected, wrong.actual) })
}
