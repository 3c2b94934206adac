//! The Dice Chess bot API, in both its revisions: what a server owes, then what a client does.

use super::{Clause, Field};

/// For the clauses that scenarios cover too.
const WIRE: &[Field] = &[Field::Wire];

pub const CLAUSES: &[Clause] = &[
    Clause::must("dice-api.wire.health", "GET /health answers 200 with status ok"),
    Clause::must("dice-api.wire.auth", "a bot route answers a missing or unknown token with 401"),
    Clause::should(
        "dice-api.wire.realm",
        "a 401 has an empty body, and a WWW-Authenticate header that asks for a bearer token",
    ),
    Clause::must("dice-api.wire.bad-body", "a body that cannot be decoded gets 400, and changes nothing"),
    Clause::must("dice-api.wire.order", "a request is checked for its token, then its body, then its game")
        .shown_by(WIRE),
    Clause::should("dice-api.wire.message", "an error's body is empty or JSON, and a message is a bare JSON string"),
    Clause::should("dice-api.wire.unknown-fields", "a server ignores fields that it does not know"),
    Clause::must(
        "dice-api.identity.anonymous",
        "POST /bot/anon answers 201 with a token of its own for a bot of team anon",
    ),
    Clause::should(
        "dice-api.identity.format",
        "a token is 32 hex digits, and an anonymous name is the label's slug and 8 more",
    ),
    Clause::must("dice-api.identity.account", "GET /bot/account names the bot that holds the token"),
    Clause::must(
        "dice-api.identity.register",
        "POST /bot/register claims a well-formed name once, outside the teams anon and house",
    ),
    Clause::must(
        "dice-api.identity.rotate",
        "POST /bot/token gives a registered bot a new token and voids the old one",
    ),
    Clause::must(
        "dice-api.identity.registered-only",
        "token rotation, capacity and webhooks answer an anonymous bot with 403",
    ),
    Clause::must("dice-api.identity.capacity", "a registered bot plays one game at a time until it asks for up to 32"),
    Clause::must(
        "dice-api.identity.hourly-limit",
        "past 30 anonymous tokens in an hour, the answer is 429 with Retry-After",
    ),
    Clause::must(
        "dice-api.challenge.create",
        "POST /bot/challenge answers 201 with the challenge, Unlimited by default",
    ),
    Clause::must("dice-api.challenge.self", "a bot that challenges itself gets 400").shown_by(WIRE),
    Clause::must("dice-api.challenge.list", "GET /bot/challenges lists pending challenges in and out, oldest first"),
    Clause::must(
        "dice-api.challenge.accept",
        "only its target accepts a challenge, once, and gets 201 with the game's id",
    ),
    Clause::must("dice-api.challenge.decline", "only its target declines a challenge, which is then gone"),
    Clause::must("dice-api.challenge.colour", "the challenger plays White"),
    Clause::must("dice-api.challenge.limit", "an eleventh pending challenge gets 429"),
    Clause::must("dice-api.challenge.lapse", "a challenge lapses after five minutes, and its challenger is told"),
    Clause::must(
        "dice-api.seek.create",
        "POST /bot/seeks answers 201 with an id and a secret, and lists the seek, Fischer 600+10 by default",
    ),
    Clause::must("dice-api.seek.secret", "a seek is polled and cancelled only with its secret"),
    Clause::must(
        "dice-api.seek.accept",
        "another bot accepts a seek, once, and the owner's poll then names the game and its seat",
    ),
    Clause::must("dice-api.seek.limit", "a fourth open seek gets 429"),
    Clause::must("dice-api.seek.lapse", "a seek lapses after two minutes without a poll"),
    Clause::must("dice-api.game.start", "a game starts from the initial position at version 0, with no dice pending"),
    Clause::must(
        "dice-api.game.state",
        "GET /games/{id} needs no token, and shows the game's position, turn, version and players",
    ),
    Clause::must(
        "dice-api.game.list",
        "GET /bot/games lists each live game of the caller with its seat, turn and version",
    ),
    Clause::must("dice-api.game.public", "GET /games lists live games to anybody"),
    Clause::must(
        "dice-api.game.seated",
        "a game's bot routes answer 404 for an unknown game, and to a bot not seated in it",
    ),
    Clause::must("dice-api.game.version", "every event but a snapshot raises the version by one, a rejection included")
        .shown_by(WIRE),
    Clause::must("dice-api.game.ending", "a game ends when, and as, the rules say: a king capture wins at once"),
    Clause::must("dice-api.game.resign", "a seat may resign at any time, and loses"),
    Clause::must("dice-api.game.dropped", "a finished game leaves the list of games, and its routes answer 404")
        .shown_by(WIRE),
    Clause::must("dice-api.game.history", "an archived game's history holds its result, turns and seeds"),
    Clause::must(
        "dice-api.roll.dfen",
        "a roll is three dice for the side to move, in the DFEN's seventh field sorted and in its case",
    ),
    Clause::must(
        "dice-api.tree.legal",
        "the tree holds exactly the legal turns of the roll, by one revision of the rules",
    ),
    Clause::must(
        "dice-api.tree.castling",
        "the tree offers castling for a king die and a rook die, whatever is attacked",
    ),
    Clause::must("dice-api.tree.en-passant", "the tree offers the capture of each en-passant target, for a pawn die"),
    Clause::must("dice-api.tree.promotion", "the tree offers a promotion to each of the four pieces"),
    Clause::must(
        "dice-api.tree.route",
        "GET /games/{id}/moves needs no token, and gives the whole tree with its version and DFEN, or {} with no roll",
    ),
    Clause::must("dice-api.tree.inline", "an inline tree is the whole tree or null, never part of it"),
    Clause::must("dice-api.move.verdict", "a legal turn gets 200 with applied true and the version of its TurnPlayed")
        .shown_by(WIRE),
    Clause::must(
        "dice-api.move.turn",
        "a turn sent before the roll, or by the waiting seat, gets 409 \"not your turn\"",
    )
    .shown_by(WIRE),
    Clause::must(
        "dice-api.move.illegal",
        "anything but a whole root-to-leaf path gets 409 \"illegal turn\", and may be retried",
    ),
    Clause::must("dice-api.move.played", "TurnPlayed names the seat, its moves and the position after them"),
    Clause::must("dice-api.move.pass", "the server plays a forced pass itself, at once, as a turn of no moves"),
    Clause::must(
        "dice-api.clock.control",
        "a game has the time control that was asked for, and clocks unless it is Unlimited",
    ),
    Clause::must(
        "dice-api.clock.run",
        "only the mover's clock runs, in milliseconds, from the roll until its turn is received",
    ),
    Clause::must("dice-api.clock.fischer", "Fischer adds its increment after a played turn, and not after a pass"),
    Clause::must(
        "dice-api.clock.per-move",
        "PerMove gives a fresh budget for each turn, and shows it in full for the waiting side",
    ),
    Clause::must("dice-api.clock.flag", "the side whose time runs out loses by Timeout, unprompted and on time"),
    Clause::must("dice-api.clock.cap", "an Unlimited turn that lasts 120 seconds loses by Timeout"),
    Clause::must(
        "dice-api.stream.format",
        "a stream is application/x-ndjson, with one event of a known shape on each line",
    ),
    Clause::must(
        "dice-api.stream.account",
        "the account stream announces challenges, refusals and games, and replays nothing",
    ),
    Clause::must("dice-api.stream.snapshot", "a game's stream starts with a snapshot of its state and history"),
    Clause::must("dice-api.stream.events", "both seats get every event of their game, in order"),
    Clause::must("dice-api.stream.rejected", "a refused command is announced as Rejected, with its seat and reason"),
    Clause::must("dice-api.stream.end", "a game's stream closes after GameEnded"),
    Clause::must("dice-api.stream.no-forfeit", "closing a stream forfeits nothing"),
    Clause::must("dice-api.stream.keep-alive", "a quiet stream carries a blank line every 25 seconds"),
    Clause::must(
        "dice-api.fair.commit",
        "the commitment never changes, and is the SHA-256 of the server seed revealed at the end",
    ),
    Clause::must("dice-api.fair.hidden", "the seeds are not shown until the game has ended"),
    Clause::must(
        "dice-api.fair.dice",
        "each roll, passes included, follows from the server's seed and the seats' seeds",
    ),
    Clause::must(
        "dice-api.fair.seeds",
        "a seat's seed is the first that it sent before the roll, or else its external id",
    ),
    Clause::must(
        "dice-api.fair.seed-length",
        "a seed outside 16 to 256 characters gets 202, and is rejected on the stream",
    ),
    Clause::must(
        "dice-api.fair.seed-wait",
        "the first roll comes when both seats have sent a seed, or after five seconds",
    ),
    Clause::must(
        "dice-api.draw.offer",
        "an offer rides on a turn, and the next roll waits for its answer (later server)",
    )
    .shown_by(WIRE),
    Clause::must(
        "dice-api.draw.answer",
        "accepting an offer draws the game, and declining lets the roll come (later server)",
    ),
    Clause::should(
        "dice-api.draw.barred",
        "a seat that has offered cannot offer again until the opponent has (later server)",
    ),
    Clause::must(
        "dice-api.webhook.handshake",
        "a webhook is registered only if it echoes the nonce, and can be read and deleted",
    ),
    Clause::must("dice-api.webhook.turn", "a webhook is sent each turn of its bot, and its answer is played"),
    Clause::must(
        "dice-api.webhook.signature",
        "a delivery is signed with the secret's text over its timestamp and raw body",
    ),
    Clause::must("dice-api.client.play", "a bot finds a game, and plays each of its rolls"),
    Clause::must("dice-api.client.auth", "a bot sends the token that it was given as a bearer token"),
    Clause::must("dice-api.client.token-private", "a bot never puts its token in a URL"),
    Clause::must("dice-api.client.body", "a bot's request bodies are JSON of the documented shape"),
    Clause::must("dice-api.client.seed", "a dice seed, if a bot sends one, has 16 to 256 characters"),
    Clause::must("dice-api.client.legal", "a bot's turn is one whole root-to-leaf path of the pending roll's tree"),
    Clause::must(
        "dice-api.client.turn",
        "a polling bot moves only when it is told that its own roll is pending; a streaming bot had better",
    ),
    Clause::must("dice-api.client.once", "a bot answers each roll once, though an event's version may arrive twice"),
    Clause::must("dice-api.client.promotion", "a bot sends a promotion with the letter of its piece"),
    Clause::must("dice-api.client.pass", "a bot submits nothing for an empty tree, and plays on after the pass"),
    Clause::must(
        "dice-api.client.fallback",
        "a bot fetches the tree from /games/{id}/moves when the inline copy is null",
    ),
    Clause::must(
        "dice-api.client.own-rules",
        "a bot plays on until the server ends the game, whatever the rules of chess would say",
    ),
    Clause::must(
        "dice-api.client.backoff",
        "after a 429, whatever its body, a bot waits a second, and as long as Retry-After asks",
    ),
    Clause::must("dice-api.client.refusal", "a bot survives a 409 for its turn"),
    Clause::must("dice-api.client.no-verdict", "a bot plays on after an empty 202 for its turn"),
    Clause::should(
        "dice-api.client.reread",
        "a bot that cannot tell whether its turn was played reads the game before it sends one again",
    ),
    Clause::should("dice-api.client.timeout", "a bot gives up on an unanswered request within 90 seconds"),
    Clause::must("dice-api.client.finished", "a bot stops sending turns to a game that has ended"),
    Clause::should("dice-api.client.draw-offer", "a bot answers a draw offer, since its clock runs until it does"),
    Clause::must("dice-api.client.keep-alive", "a streaming bot skips blank lines"),
    Clause::must(
        "dice-api.client.chunks",
        "a streaming bot reads an event however it is cut into chunks, even inside a character",
    ),
    Clause::must(
        "dice-api.client.separators",
        "a streaming bot splits lines at a newline only, not at U+2028 or U+0085",
    ),
    Clause::must("dice-api.client.snapshot", "a streaming bot plays a roll that is pending in the opening snapshot"),
    Clause::must(
        "dice-api.client.reconnect",
        "a bot whose stream ends in mid-game goes on with that game, under the same token",
    ),
    Clause::must("dice-api.client.error-page", "a bot tries again after an error page on reconnecting"),
    Clause::should("dice-api.client.dead-stream", "a bot replaces a stream that has been silent for 90 seconds"),
    Clause::must("dice-api.client.webhook-handshake", "a webhook answers a verification with 200 and the same nonce"),
    Clause::must(
        "dice-api.client.webhook-answer",
        "a webhook answers its turn with 200 and a list of moves, in at most 65,536 bytes",
    ),
    Clause::should(
        "dice-api.client.webhook-signature",
        "a webhook gives no turn for a delivery whose signature is wrong",
    ),
];
