//! One game as the judge has followed it, and how an app's answer is squared with it.

use super::view::View;
use crate::finding::Divergence;
use crate::input::excerpt;
use crate::rules::shogi::Position;
use crate::rules::{Move, Referee, Side};
use crate::spec::{ClauseId, Field, shogi_practice};

#[derive(Debug, Clone)]
pub struct Sitting {
    pub seed: Option<String>,
    pub level: Option<String>,
    pub side: Side,
    pub start: Referee,
    pub game: Referee,
    pub moves: Vec<Move>,
    /// The number of moves that had been played before each of the player's decisions.
    pub decisions: Vec<usize>,
    /// Whether Hint, Undo or Restart has been used.
    pub aided: bool,
    /// Whether the app has shown the Assisted mark.
    pub marked: bool,
}

/// The outcome of squaring an app's answer with the game: a divergence if the two do not agree.
pub type Squared<T> = Result<T, Box<Divergence>>;

pub fn breach(clause: ClauseId, what: &str, expected: impl ToString, actual: impl ToString) -> Box<Divergence> {
    let (expected, actual) = (expected.to_string(), actual.to_string());
    let message = format!("{what}: expected {}, found {}", excerpt(&expected, 120), excerpt(&actual, 120));
    // What follows the first words, as in "the side of 2026-01-02", varies from case to case.
    let kind = what.split(' ').take(2).collect::<Vec<_>>().join(" ");
    Divergence::new(clause, Field::Session, message).kind(kind).values(expected, actual).into()
}

impl Sitting {
    pub fn new(start: Referee, side: Side, view: &View) -> Self {
        let (seed, level, game) = (view.seed.clone(), view.level.clone(), start.clone());
        Self { seed, level, side, start, game, moves: Vec::new(), decisions: Vec::new(), aided: false, marked: false }
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Plays a move that is known to be legal.
    pub fn push(&mut self, mv: Move) {
        self.moves.extend(self.game.play(mv).is_ok().then_some(mv));
    }

    /// The game as it was after `length` moves.
    pub fn rewound(&self, length: usize) -> Self {
        let mut earlier = Self { game: self.start.clone(), moves: Vec::new(), ..self.clone() };
        earlier.decisions.retain(|&before| before < length);
        self.moves.iter().take(length).for_each(|&mv| earlier.push(mv));
        earlier
    }

    /// Checks that the app shows this game's seed, side and level.
    pub fn check_identity(&self, view: &View, clause: ClauseId) -> Squared<()> {
        let (ours, theirs) = (Some(self.side.to_string()), view.side.map(|side| side.to_string()));
        let parts = [
            ("the seed", &self.seed, &view.seed),
            ("the side", &ours, &theirs),
            ("the level", &self.level, &view.level),
        ];
        parts.into_iter().try_for_each(|(what, ours, theirs)| match (ours, theirs) {
            (Some(ours), Some(theirs)) if ours != theirs => Err(breach(clause, what, ours, theirs)),
            _ => Ok(()),
        })
    }

    /// Checks that the app shows this very game.
    pub fn check(&self, view: &View, clause: ClauseId) -> Squared<()> {
        self.check_identity(view, clause)?;
        self.check_position(view, clause)
    }

    pub fn is_shown_by(&self, view: &View) -> bool {
        let revived = self.is_over() && view.game.outcome == Some(None);
        !revived && self.check(view, shogi_practice::AUTOSAVE_RELOAD).is_ok()
    }

    fn check_position(&self, view: &View, clause: ClauseId) -> Squared<()> {
        if let Some(shown) = view.moves.as_deref().filter(|shown| !self.is_line(shown)) {
            return Err(breach(clause, "the moves", self.line(), line(shown)));
        }
        let (rules, Some(fen)) = (self.game.rules(), &view.game.fen) else { return Ok(()) };
        rules.check_fen(fen, None).map_err(|refusal| {
            let clause = if self.is_turned_round(fen) { shogi_practice::SIDE_COORDINATES } else { clause };
            let divergence = Divergence::new(clause, Field::Fen, format!("the position differs: {refusal}"));
            divergence.values(rules.fen(), fen).into()
        })
    }

    /// Follows the computer's move, if one is due, and checks that the app shows the result. A
    /// difference in what came before is blamed on `clause`.
    pub fn follow(&mut self, view: &View, clause: ClauseId) -> Squared<Option<Move>> {
        let ended_early = view.game.outcome.flatten().is_some() && self.check_position(view, clause).is_ok();
        if self.is_over() || self.game.rules().turn() == self.side || ended_early {
            return self.check_position(view, clause).map(|()| None);
        }
        let reply = match (&view.moves, &view.game.fen) {
            (Some(shown), _) => self.listed_reply(shown, clause)?,
            (None, fen) => self.implied_reply(fen.as_deref().unwrap_or_default())?,
        };
        self.push(reply);
        self.check_position(view, clause).map(|()| Some(reply))
    }

    fn listed_reply(&self, shown: &[String], clause: ClauseId) -> Squared<Move> {
        let replies = match shown.split_at_checked(self.moves.len()) {
            Some((before, replies)) if self.is_line(before) => replies,
            _ => return Err(breach(clause, "the moves", format!("{}, then a reply", self.line()), line(shown))),
        };
        let [text] = replies else {
            return Err(breach(shogi_practice::AI_REPLY, "the computer's moves", 1, replies.len()));
        };
        self.legal(text, shogi_practice::AI_LEGAL, "the computer played")
    }

    /// The move that leads to `fen`, for an app that does not list its moves.
    fn implied_reply(&self, fen: &str) -> Squared<Move> {
        let rules = self.game.rules();
        if rules.check_fen(fen, None).is_ok() {
            return Err(breach(shogi_practice::AI_REPLY, "the computer's moves", 1, 0));
        }
        let leads_there = |&mv: &Move| rules.after(mv).is_ok_and(|next| next.check_fen(fen, None).is_ok());
        let reply = rules.legal().into_iter().find(leads_there);
        reply.ok_or_else(|| breach(shogi_practice::AI_LEGAL, "the position", "one that a legal reply leads to", fen))
    }

    /// Reads a move of the app's, which must be legal here. `verb` leads up to it in the message.
    pub fn legal(&self, text: &str, clause: ClauseId, verb: &str) -> Squared<Move> {
        let rules = self.game.rules();
        rules.read_move(text).and_then(|mv| rules.after(mv).map(|_| mv)).map_err(|refusal| {
            let message = format!("{verb} {}, but {refusal} ({})", excerpt(text, 40), refusal.clause);
            let squares: Vec<String> = Move::new(text).iter().flat_map(Move::squares).map(str::to_owned).collect();
            let mut divergence = Divergence::new(clause, Field::Move, message).values("a legal move", text);
            divergence.fen = rules.fen();
            divergence.on_board(rules.diagram(), squares).into()
        })
    }

    fn is_line(&self, shown: &[String]) -> bool {
        self.moves.iter().map(Move::as_str).eq(shown)
    }

    pub fn line(&self) -> String {
        line(&self.moves.iter().map(Move::to_string).collect::<Vec<_>>())
    }

    /// Whether `fen` has this game's pieces on the squares where a player at the far end sees them.
    fn is_turned_round(&self, fen: &str) -> bool {
        let placed = |fen: &str| Position::from_sfen(fen).ok().map(|(position, _)| position);
        placed(&self.game.rules().fen()).zip(placed(fen)).is_some_and(|(ours, theirs)| {
            let kind_on = |square| theirs.on(square).map(|(_, piece)| piece);
            let moved = ours.pieces().any(|(square, color, piece)| theirs.on(square) != Some((color, piece)));
            moved && ours.pieces().all(|(square, _, piece)| kind_on(square.flip()) == Some(piece))
        })
    }
}

/// A line of moves by its length and its end, where two lines usually part.
fn line(moves: &[String]) -> String {
    match moves.len() {
        0 => "no moves".into(),
        1..=4 => moves.join(" "),
        count => format!("{count} moves, ending {}", moves[count - 4..].join(" ")),
    }
}
