//! Judges how a library writes and reads SAN.

use crate::finding::Divergence;
use crate::rules::{Move, Rules};
use crate::spec::{ClauseId, Field, Level, chess};

/// SAN, taken apart.
#[derive(Debug, PartialEq, Eq)]
struct Parts<'a> {
    /// Empty for a pawn and for castling.
    piece: &'a str,
    /// The file or rank that tells a piece from a like one.
    origin: &'a str,
    /// The capture mark, the square and the promotion; all of a pawn's move, and of castling.
    action: &'a str,
    check: &'a str,
}

impl<'a> Parts<'a> {
    fn of(san: &'a str) -> Self {
        let (body, check) = san.split_at(san.trim_end_matches(['+', '#']).len());
        let (piece, rest) = body.split_at(usize::from(body.starts_with(['K', 'Q', 'R', 'B', 'N'])));
        let square = rest.find('x').unwrap_or(rest.len().saturating_sub(2));
        let (origin, action) = rest.split_at_checked(square).filter(|_| !piece.is_empty()).unwrap_or(("", rest));
        Self { piece, origin, action, check }
    }

    fn form_of_origin(&self) -> &'static str {
        match self.origin.as_bytes() {
            [] => "no origin",
            [b'a'..=b'h'] => "file",
            [_] => "rank",
            _ => "square",
        }
    }
}

/// The clause on how this kind of move is written.
fn clause_of_action(rules: &dyn Rules, mv: Move) -> ClauseId {
    match rules.special_move(mv).map(|special| special.clause) {
        Some(chess::CASTLING_MOVE) => chess::SAN_CASTLING,
        Some(chess::PROMOTION_CHOICE) => chess::SAN_PROMOTION,
        Some(chess::EN_PASSANT_CAPTURE) => chess::SAN_EN_PASSANT,
        _ => chess::SAN_MOVE,
    }
}

/// Whether a like piece could go to the same square, but for its king's safety.
fn has_pinned_rival(rules: &dyn Rules, mv: Move) -> bool {
    let (board, [from, to]) = (rules.diagram(), [0, 1].map(|index| mv.squares().nth(index).unwrap_or_default()));
    let piece = board.squares().find(|square| square.0 == from).map(|square| square.1);
    let mut rivals = board.squares().filter(|square| square.0 != from && Some(square.1) == piece);
    let exposes_king = |clause| [chess::CHECK_PIN, chess::CHECK_EVADE].contains(&clause);
    !piece.is_some_and(|piece| piece.eq_ignore_ascii_case("p"))
        && rivals.any(|(square, _)| {
            Move::new(&format!("{square}{to}"))
                .is_some_and(|rival| rules.after(rival).is_err_and(|it| exposes_king(it.clause)))
        })
}

/// The clauses that writing the legal move `mv` puts to the test.
pub fn writing_clauses(rules: &dyn Rules, mv: Move) -> Vec<ClauseId> {
    let san = rules.notation(mv);
    let parts = Parts::of(&san);
    let others = [
        (chess::SAN_DISAMBIGUATION, !parts.origin.is_empty()),
        (chess::SAN_PIN, has_pinned_rival(rules, mv)),
        (chess::SAN_CHECK, !parts.check.is_empty()),
    ];
    [clause_of_action(rules, mv)].into_iter().chain(others.into_iter().filter(|it| it.1).map(|it| it.0)).collect()
}

/// What is wrong with `written` as the SAN of `mv`. `None` for `written` is a refusal.
pub fn writing_faults(rules: &dyn Rules, mv: Move, written: Option<&str>) -> Vec<Divergence> {
    let san = rules.notation(mv);
    let fault = |clause, kind: &str, variant: Option<&str>| {
        let written = written.unwrap_or("nothing");
        let mut fault =
            Divergence::new(clause, Field::San, format!("{mv} is written as {written}, not {san}")).kind(kind);
        fault.variants.extend(variant.map(str::to_owned));
        fault.broader.extend([chess::SAN_MOVE].into_iter().filter(|_| kind != "wrong text"));
        fault.values(&san, written).on_board(rules.diagram(), mv.squares())
    };
    let action = clause_of_action(rules, mv);
    let Some(written) = written else { return vec![fault(action, "move not written", None)] };
    let (ours, theirs) = (Parts::of(&san), Parts::of(written));
    let mut faults = Vec::new();
    if (ours.piece, ours.action) != (theirs.piece, theirs.action) {
        let is_about_mark =
            ours.piece == theirs.piece && ours.action.replace('x', "") == theirs.action.replace('x', "");
        // The other parts of such a text cannot be told apart.
        return vec![fault(action, if is_about_mark { "wrong capture mark" } else { "wrong text" }, None)];
    }
    if ours.origin != theirs.origin {
        let is_needless = theirs.origin.len() > ours.origin.len() || ours.form_of_origin() == "file";
        let mut wrong = match is_needless && has_pinned_rival(rules, mv) {
            true => fault(chess::SAN_PIN, "wrong origin", None),
            false => fault(chess::SAN_DISAMBIGUATION, "wrong origin", Some(ours.form_of_origin())),
        };
        wrong.broader = vec![chess::SAN_DISAMBIGUATION];
        faults.push(wrong);
    }
    if ours.check != theirs.check {
        let variant = match ours.check {
            "" => "no check",
            "+" => "check",
            _ => "mate",
        };
        faults.push(Divergence { broader: Vec::new(), ..fault(chess::SAN_CHECK, "wrong check mark", Some(variant)) });
    }
    faults
}

/// What `text` means here, and the clause that says so.
#[derive(Debug)]
pub struct Reading {
    pub mv: Option<Move>,
    pub clause: ClauseId,
}

impl Reading {
    pub fn of(rules: &dyn Rules, text: &str) -> Self {
        let (mv, parts) = (rules.read_move(text).ok().filter(|&mv| rules.after(mv).is_ok()), Parts::of(text));
        let fits = |&mv: &Move| {
            let san = rules.notation(mv);
            let other = Parts::of(&san);
            (other.piece, other.action) == (parts.piece, parts.action) && mv.as_str()[..2].contains(parts.origin)
        };
        let clause = match mv {
            Some(mv) if rules.notation(mv) != text => chess::SAN_READ_LOOSE,
            Some(mv) if !parts.origin.is_empty() || has_pinned_rival(rules, mv) => chess::SAN_READ_DISAMBIGUATION,
            Some(_) => chess::SAN_READ,
            None if rules.legal().into_iter().filter(fits).count() > 1 => chess::SAN_READ_AMBIGUOUS,
            None => chess::SAN_READ_ILLEGAL,
        };
        Self { mv, clause }
    }

    /// `read` is the library's move, or `None` if it refused the text.
    pub fn fault(&self, rules: &dyn Rules, text: &str, read: Option<&str>) -> Option<Divergence> {
        let expected = self.mv.as_ref().map(Move::as_str);
        let (kind, message) = match (expected, read) {
            _ if expected == read => return None,
            (Some(mv), Some(read)) => ("wrong move", format!("`{text}` is read as {read}, not {mv}")),
            (Some(mv), None) => ("text refused", format!("`{text}` is refused, though it is {mv}")),
            (None, read) => ("text accepted", format!("`{text}` is read as {}, though it must be refused", read?)),
        };
        let mut fault = Divergence::new(self.clause, Field::San, message).kind(kind);
        if let Some(mv) = self.mv {
            // A library may refuse loose text, but it may not take it for another move.
            fault.level = if read.is_some() { Level::Must } else { self.clause.level };
            fault.variants.insert(rules.special_move(mv).map_or("plain move", |special| special.clause.id).into());
            fault.broader.extend([chess::SAN_READ].into_iter().filter(|_| read.is_some()));
        }
        let fault = fault.values(expected.unwrap_or("illegal"), read.unwrap_or("illegal"));
        Some(fault.on_board(rules.diagram(), self.mv.iter().flat_map(Move::squares)))
    }
}
