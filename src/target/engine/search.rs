//! Asks an engine for its best move, and judges the answer by the rules.

use std::time::Duration;

use super::dialogue::{Dialogue, Processes, first_word};
use super::protocol::{PositionCommand, Protocol};
use crate::finding::{Divergence, Stop};
use crate::input::excerpt;
use crate::rules::{self, Game, Move, Rules, Setup, Side};
use crate::spec::Field;

/// The time for a quick search, where the engine takes no depth.
const QUICK_TIME: Duration = Duration::from_millis(50);

/// How an engine searches, as a trial with each side showed.
#[derive(Debug, Clone, Copy)]
pub struct Searcher {
    /// If so, its moves do not depend on how busy the machine is.
    pub takes_depth: bool,
    /// Whether each search got exactly one `bestmove`.
    pub answers: bool,
    /// Whether those were legal moves.
    pub plays: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Quick,
    /// Deep enough for a mate in one, unless the engine prunes it.
    Careful,
    /// A tenth of the timeout.
    Long,
}

/// What a `bestmove` showed.
pub enum Choice {
    Legal(Move),
    /// It gave no move, as it may here: there is none, the game is drawn, or it resigns a game of shogi.
    NoMove,
    Wrong(Box<Divergence>),
}

impl Searcher {
    pub fn find(processes: &Processes) -> Result<Self, Stop> {
        for takes_depth in [true, false] {
            match Self::trial(&mut processes.open()?, takes_depth) {
                Err(Stop::Diverged(_)) => {}
                found => return found,
            }
        }
        Ok(Self { takes_depth: false, answers: false, plays: false })
    }

    fn trial(dialogue: &mut Dialogue<'_>, takes_depth: bool) -> Result<Self, Stop> {
        let mut searcher = Self { takes_depth, answers: true, plays: true };
        let mut position = dialogue.protocol.startpos();
        let mut rules = rules::open(&Setup::initial(dialogue.protocol.game)).expect("the initial position is valid");
        dialogue.send(&dialogue.protocol.new_game())?;
        for _side in Side::ALL {
            searcher.plays &= matches!(searcher.choose(dialogue, &position, &*rules, Effort::Quick)?, Choice::Legal(_));
            searcher.answers &= !dialogue.synchronise().is_ok_and(|lines| bestmoves(&lines) > 0);
            let first = rules.legal()[0];
            position.push(first);
            rules.play(first).expect("a listed move is legal");
        }
        Ok(searcher)
    }

    /// Skips a case that needs a search, if the engine has none that works.
    pub fn require(self, protocol: &Protocol) -> Result<Self, Stop> {
        let skip = || Stop::skip(format!("`go` does not get one `bestmove` ({})", protocol.clauses.bestmove));
        self.answers.then_some(self).ok_or_else(skip)
    }

    pub fn go(self, dialogue: &Dialogue<'_>, effort: Effort) -> String {
        let timed = |time: Duration| format!("go {} {}", dialogue.protocol.move_time, time.as_millis());
        match (self.takes_depth, effort) {
            (true, Effort::Quick) => "go depth 1".into(),
            (true, Effort::Careful) => "go depth 2".into(),
            (false, Effort::Quick | Effort::Careful) => timed(QUICK_TIME),
            (_, Effort::Long) => timed((dialogue.process.timeout() / 10).max(QUICK_TIME)),
        }
    }

    /// Searches `position`, which is that of `rules`.
    pub fn choose(
        self,
        dialogue: &mut Dialogue<'_>,
        position: &PositionCommand,
        rules: &dyn Rules,
        effort: Effort,
    ) -> Result<Choice, Stop> {
        dialogue.send(&format!("{position}\n{}", self.go(dialogue, effort)))?;
        self.await_choice(dialogue, rules)
    }

    pub fn await_choice(self, dialogue: &mut Dialogue<'_>, rules: &dyn Rules) -> Result<Choice, Stop> {
        let lines = dialogue.until("bestmove")?;
        let word = lines.last().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default();
        Ok(self.judge(dialogue, rules, &excerpt(word, 40)))
    }

    fn judge(self, dialogue: &Dialogue<'_>, rules: &dyn Rules, word: &str) -> Choice {
        let (clauses, legal) = (&dialogue.protocol.clauses, rules.legal());
        if let Some(&mv) = legal.iter().find(|mv| mv.as_str() == word) {
            return Choice::Legal(mv);
        }
        let may_give_up = rules.outcome().is_some()
            || !rules.claims().is_empty()
            || (dialogue.protocol.game == Game::Shogi && matches!(word, "resign" | "win"));
        let divergence = match is_no_move(word) {
            true if may_give_up => return Choice::NoMove,
            true => {
                let is_rare = legal.len() == 1 || legal.iter().all(|&mv| rules.special_move(mv).is_some());
                let clause = if is_rare && self.plays { clauses.only_move } else { clauses.legal };
                let message = format!("the engine answers `bestmove {word}`, but {} is legal", legal[0]);
                dialogue.breach(clause, "no move", message)
            }
            false => {
                let refusal = rules.read_move(word).and_then(|mv| rules.after(mv)).err();
                let rule = refusal.as_ref().map_or(rules.clause(rules::Topic::Notation), |refusal| refusal.clause);
                let reason = refusal.map_or("it is not in the protocol's notation".into(), |refusal| refusal.reason);
                let clause = if legal.is_empty() && self.plays { clauses.game_over } else { clauses.legal };
                let message = format!("the engine's best move {word} is illegal: {reason} ({rule})");
                // As a variant, the rule keeps a known failure from excusing a breach of another.
                Divergence { variants: [rule.to_string()].into(), ..dialogue.breach(clause, "illegal move", message) }
            }
        };
        let expected = if legal.is_empty() { "no move" } else { "a legal move" };
        let squares: Vec<String> = Move::new(word).iter().flat_map(Move::squares).map(str::to_owned).collect();
        let marked = if is_no_move(word) { Vec::new() } else { squares };
        let divergence = Divergence { field: Field::Move, fen: rules.fen(), ..divergence };
        Choice::Wrong(divergence.values(expected, word).on_board(rules.diagram(), marked).into())
    }
}

pub fn bestmoves(lines: &[String]) -> usize {
    lines.iter().filter(|line| first_word(line) == "bestmove").count()
}

/// UCI suggests `0000`. Engines also write a word, or a move to the square that it starts from.
fn is_no_move(word: &str) -> bool {
    let word = word.trim_matches(['(', ')']).to_ascii_lowercase();
    matches!(word.as_str(), "" | "none" | "null" | "nomove" | "resign" | "win")
        || (word.len() == 4 && word.get(..2) == word.get(2..))
}
