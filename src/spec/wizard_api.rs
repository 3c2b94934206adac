//! The wizard chess HTTP API: what a server owes its guests, and what a client owes the service.

use super::{Clause, Field};

const fn must(id: &'static str, text: &'static str) -> Clause {
    Clause::must(id, text)
}

const fn should(id: &'static str, text: &'static str) -> Clause {
    Clause::should(id, text)
}

const WIRE: &[Field] = &[Field::Wire];

#[rustfmt::skip]
pub const CLAUSES: &[Clause] = &[
    must("wizard-api.http.answers", "every request gets a whole answer in time"),
    should("wizard-api.http.routes", "an unknown path is 404 not_found and a wrong method 405 method_not_allowed, whatever the token").shown_by(WIRE),
    must("wizard-api.error.shape", "a refusal's body is a JSON object with an `error` code"),
    should("wizard-api.error.codes", "a refusal that the spec does not name has the status and code that our mock gives it").shown_by(WIRE),
    must("wizard-api.session.create", "POST /session answers 201 with a new token and a `player` that starts with \"Guest \""),
    must("wizard-api.session.required", "every other route needs a guest's bearer token, and an unknown one is 401 invalid_session"),

    must("wizard-api.snapshot.answer", "GET /state, POST /search and POST /move answer with the caller's snapshot"),
    should("wizard-api.snapshot.everywhere", "every other success is 200 with the caller's snapshot, as application/json"),
    must("wizard-api.snapshot.keys", "in a game a snapshot has every key of the spec's example, each of its kind"),
    must("wizard-api.snapshot.variant", "a wizard game shows powerSquares [26,29,34,37], powerTurns 3 and upgradeMode \"move\""),
    must("wizard-api.snapshot.sides", "two opponents see one game, from opposite sides that never change"),
    must("wizard-api.snapshot.ply", "`ply` counts the moves from 0, and `turn` is the side to move"),
    must("wizard-api.snapshot.legal", "`legal` is empty when it is not the guest's turn"),
    must("wizard-api.snapshot.version", "`version` is higher after every change, and never lower in a later snapshot"),
    must("wizard-api.snapshot.result", "`result` is 0 in play; a finished game has 1, 2 or 3, and a `reason`"),
    should("wizard-api.snapshot.reason", "`reason` is one of our names, such as checkmate, resignation or agreement"),
    should("wizard-api.snapshot.idle", "outside a game `status` is idle or searching, with `version`, `player` and `rules`"),
    should("wizard-api.snapshot.opponent", "a game between guests shows `opponent`, `opponentOnline` and `bot` false"),

    must("wizard-api.move.stale", "a move with an old `ply` is 409 stale_position, and changes nothing"),
    must("wizard-api.move.turn", "a move out of turn is 409 not_your_turn, and changes nothing"),
    must("wizard-api.move.illegal", "a well-formed move that is not in `legal` is 409 illegal_move, and changes nothing"),
    must("wizard-api.move.form", "a move needs `ply` and `move` as form fields, and SAN is not a move"),
    must("wizard-api.game.current", "a game action needs the `game` that the caller is playing"),
    must("wizard-api.game.resign", "resigning ends the game as the caller's loss, on either side's turn"),
    must("wizard-api.game.finished", "a finished game takes no further move, resignation or draw"),

    must("wizard-api.clock.start", "both clocks start from the minutes searched for, in milliseconds"),
    must("wizard-api.clock.run", "only the mover's clock runs, White's from the start, with no increment and no pause for a disconnect"),
    must("wizard-api.clock.flag", "a side whose clock reaches zero has lost"),
    should("wizard-api.clock.unprompted", "a flag falls without any request, shows 0, and is pushed on the streams"),
    should("wizard-api.clock.frozen", "the clocks stop when the game ends"),

    must("wizard-api.events.format", "GET /events is a lasting SSE stream, and each `data: ` line is a whole snapshot"),
    must("wizard-api.events.moves", "the opponent's move arrives on the stream"),
    should("wizard-api.events.changes", "a stream sends a snapshot at once, and on every change"),
    must("wizard-api.events.heartbeat", "a quiet stream sends a `:` comment about every 15 seconds"),
    must("wizard-api.events.replace", "a guest's new stream replaces the old one"),
    must("wizard-api.events.online", "an open stream marks a guest online, and polling does not"),

    must("wizard-api.search.pair", "the first two guests who search for the same minutes are paired"),
    must("wizard-api.search.minutes", "the time controls are 3, 5, 10 and 15 minutes, and each has a queue of its own"),
    must("wizard-api.search.switch", "searching for other minutes leaves the old queue"),
    must("wizard-api.search.cancel", "POST /cancel leaves the queue"),
    must("wizard-api.search.alone", "a guest who searches twice is not paired with themselves"),
    should("wizard-api.search.lasts", "a search stands for the two minutes that a client waits"),
    should("wizard-api.search.colours", "the guest who waited plays White"),
    should("wizard-api.search.in-game", "during a game /search and /cancel change nothing"),

    must("wizard-api.bot.start", "POST /bot starts a game against Citadel at once, in the colour asked for, by default White"),
    must("wizard-api.bot.moves", "Citadel answers with legal moves, and opens as White"),
    must("wizard-api.bot.draw", "Citadel accepts a draw offer"),
    must("wizard-api.bot.chat", "chat in a bot game is 409 bot_chat_unavailable"),
    must("wizard-api.bot.limit", "two bot games may run at once, and one too many is 503 bots_busy"),
    should("wizard-api.bot.pool", "the limit of two bot games is for the whole server"),
    must("wizard-api.bot.classic", "a classic server answers POST /bot with 503 bots_unavailable"),

    must("wizard-api.chat.deliver", "a chat message reaches both players' snapshots").shown_by(WIRE),
    must("wizard-api.chat.length", "a message may have 200 Unicode characters, and no more"),
    must("wizard-api.chat.line", "a message is a single line"),
    must("wizard-api.chat.rate", "a guest's messages are at least 750 ms apart"),
    must("wizard-api.chat.history", "the latest 32 messages are kept"),

    must("wizard-api.draw.offer", "`drawOffer` is -1, or the side whose offer stands"),
    must("wizard-api.draw.answer", "accepting the other side's offer draws the game, and declining clears it"),
    must("wizard-api.draw.own", "only the other side's offer can be accepted"),
    must("wizard-api.draw.claim", "a claim draws the game only on a threefold repetition or after fifty moves, now or with the intended move"),
    should("wizard-api.draw.lapse", "an offer outlasts the offerer's move, and lapses with the other side's"),
];
