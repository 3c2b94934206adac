//! The wizard chess HTTP API: what a server owes its guests, and what a client owes the service.

use super::evidence::WIRE;
use super::role::{CLIENTS, SERVERS};

super::catalogue! {
    for SERVERS {
        HTTP_ANSWERS = must("wizard-api.http.answers", "every request gets a whole answer in time");
        HTTP_ROUTES = should("wizard-api.http.routes", "an unknown path is 404 not_found and a wrong method 405 method_not_allowed, whatever the token").shown_by(WIRE);
        ERROR_SHAPE = must("wizard-api.error.shape", "a refusal's body is a JSON object with an `error` code");
        ERROR_CODES = should("wizard-api.error.codes", "a refusal that the spec does not name has the status and code that our mock gives it").shown_by(WIRE);
        SESSION_CREATE = must("wizard-api.session.create", "POST /session answers 201 with a new token and a `player` that starts with \"Guest \"");
        SESSION_REQUIRED = must("wizard-api.session.required", "every other route needs a guest's bearer token, and an unknown one is 401 invalid_session");
        SNAPSHOT_ANSWER = must("wizard-api.snapshot.answer", "GET /state, POST /search and POST /move answer with the caller's snapshot");
        SNAPSHOT_EVERYWHERE = should("wizard-api.snapshot.everywhere", "every other success is 200 with the caller's snapshot, as application/json");
        SNAPSHOT_KEYS = must("wizard-api.snapshot.keys", "in a game a snapshot has every key of the spec's example, each of its kind");
        SNAPSHOT_VARIANT = must("wizard-api.snapshot.variant", "a wizard game shows powerSquares [26,29,34,37], powerTurns 3 and upgradeMode \"move\"");
        SNAPSHOT_SIDES = must("wizard-api.snapshot.sides", "two opponents see one game, from opposite sides that never change");
        SNAPSHOT_PLY = must("wizard-api.snapshot.ply", "`ply` counts the moves from 0, and `turn` is the side to move").core();
        SNAPSHOT_LEGAL = must("wizard-api.snapshot.legal", "`legal` is empty when it is not the guest's turn");
        SNAPSHOT_VERSION = must("wizard-api.snapshot.version", "`version` is higher after every change, and never lower in a later snapshot");
        SNAPSHOT_RESULT = must("wizard-api.snapshot.result", "`result` is 0 in play; a finished game has 1, 2 or 3, and a `reason`");
        SNAPSHOT_REASON = should("wizard-api.snapshot.reason", "`reason` is one of our names, such as checkmate, resignation or agreement");
        SNAPSHOT_IDLE = should("wizard-api.snapshot.idle", "outside a game `status` is idle or searching, with `version`, `player` and `rules`");
        SNAPSHOT_OPPONENT = should("wizard-api.snapshot.opponent", "a game between guests shows `opponent`, `opponentOnline` and `bot` false");
        MOVE_STALE = must("wizard-api.move.stale", "a move with an old `ply` is 409 stale_position, and changes nothing").core();
        MOVE_TURN = must("wizard-api.move.turn", "a move out of turn is 409 not_your_turn, and changes nothing");
        MOVE_ILLEGAL = must("wizard-api.move.illegal", "a well-formed move that is not in `legal` is 409 illegal_move, and changes nothing");
        MOVE_FORM = must("wizard-api.move.form", "a move needs `ply` and `move` as form fields, and SAN is not a move");
        GAME_CURRENT = must("wizard-api.game.current", "a game action needs the `game` that the caller is playing");
        GAME_RESIGN = must("wizard-api.game.resign", "resigning ends the game as the caller's loss, on either side's turn");
        GAME_FINISHED = must("wizard-api.game.finished", "a finished game takes no further move, resignation or draw");
        CLOCK_START = must("wizard-api.clock.start", "both clocks start from the minutes searched for, in milliseconds");
        CLOCK_RUN = must("wizard-api.clock.run", "only the mover's clock runs, White's from the start, with no increment and no pause for a disconnect");
        CLOCK_FLAG = must("wizard-api.clock.flag", "a side whose clock reaches zero has lost");
        CLOCK_UNPROMPTED = should("wizard-api.clock.unprompted", "a flag falls without any request, shows 0, and is pushed on the streams");
        CLOCK_FROZEN = should("wizard-api.clock.frozen", "the clocks stop when the game ends");
        EVENTS_FORMAT = must("wizard-api.events.format", "GET /events is a lasting SSE stream, and each `data: ` line is a whole snapshot");
        EVENTS_MOVES = must("wizard-api.events.moves", "the opponent's move arrives on the stream");
        EVENTS_CHANGES = should("wizard-api.events.changes", "a stream sends a snapshot at once, and on every change");
        EVENTS_HEARTBEAT = must("wizard-api.events.heartbeat", "a quiet stream sends a `:` comment about every 15 seconds");
        EVENTS_REPLACE = must("wizard-api.events.replace", "a guest's new stream replaces the old one");
        EVENTS_ONLINE = must("wizard-api.events.online", "an open stream marks a guest online, and polling does not");
        SEARCH_PAIR = must("wizard-api.search.pair", "the first two guests who search for the same minutes are paired");
        SEARCH_MINUTES = must("wizard-api.search.minutes", "the time controls are 3, 5, 10 and 15 minutes, and each has a queue of its own");
        SEARCH_SWITCH = must("wizard-api.search.switch", "searching for other minutes leaves the old queue");
        SEARCH_CANCEL = must("wizard-api.search.cancel", "POST /cancel leaves the queue");
        SEARCH_ALONE = must("wizard-api.search.alone", "a guest who searches twice is not paired with themselves");
        SEARCH_LASTS = should("wizard-api.search.lasts", "a search stands for the two minutes that a client waits");
        SEARCH_COLOURS = should("wizard-api.search.colours", "the guest who waited plays White");
        SEARCH_IN_GAME = should("wizard-api.search.in-game", "during a game /search and /cancel change nothing");
        BOT_START = must("wizard-api.bot.start", "POST /bot starts a game against Citadel at once, in the colour asked for, by default White");
        BOT_MOVES = must("wizard-api.bot.moves", "Citadel answers with legal moves, and opens as White");
        BOT_DRAW = must("wizard-api.bot.draw", "Citadel accepts a draw offer");
        BOT_CHAT = must("wizard-api.bot.chat", "chat in a bot game is 409 bot_chat_unavailable");
        BOT_LIMIT = must("wizard-api.bot.limit", "two bot games may run at once, and one too many is 503 bots_busy");
        BOT_POOL = should("wizard-api.bot.pool", "the limit of two bot games is for the whole server");
        BOT_CLASSIC = must("wizard-api.bot.classic", "a classic server answers POST /bot with 503 bots_unavailable");
        CHAT_DELIVER = must("wizard-api.chat.deliver", "a chat message reaches both players' snapshots").shown_by(WIRE);
        CHAT_LENGTH = must("wizard-api.chat.length", "a message may have 200 Unicode characters, and no more");
        CHAT_LINE = must("wizard-api.chat.line", "a message is a single line");
        CHAT_RATE = must("wizard-api.chat.rate", "a guest's messages are at least 750 ms apart");
        CHAT_HISTORY = must("wizard-api.chat.history", "the latest 32 messages are kept");
        DRAW_OFFER = must("wizard-api.draw.offer", "`drawOffer` is -1, or the side whose offer stands");
        DRAW_ANSWER = must("wizard-api.draw.answer", "accepting the other side's offer draws the game, and declining clears it");
        DRAW_OWN = must("wizard-api.draw.own", "only the other side's offer can be accepted");
        DRAW_CLAIM = must("wizard-api.draw.claim", "a claim draws the game only on a threefold repetition or after fifty moves, now or with the intended move");
        DRAW_LAPSE = should("wizard-api.draw.lapse", "an offer outlasts the offerer's move, and lapses with the other side's");
    }

    for CLIENTS {
        CLIENT_PLAYS = must("wizard-api.client.plays", "a client joins a game, and takes each of its turns until the game ends").core();
        CLIENT_ONE_GUEST = must("wizard-api.client.one-guest", "a client creates one guest");
        CLIENT_BEARER = must("wizard-api.client.bearer", "every request after /session carries the guest's token as a bearer token");
        CLIENT_TOKEN_PRIVATE = must("wizard-api.client.token-private", "the token is never put in a URL or in the chat");
        CLIENT_FORM = must("wizard-api.client.form", "a POST's body is form-encoded, with the fields and values that the spec gives");
        CLIENT_LEGAL = must("wizard-api.client.legal", "a move is one of `legal`, exactly as listed").core();
        CLIENT_PLY = must("wizard-api.client.ply", "a move carries the current `game` and `ply`");
        CLIENT_TURN = must("wizard-api.client.turn", "a client moves only when `turn` is its `side`");
        CLIENT_ONCE = must("wizard-api.client.once", "a client sends one move a turn, however often it is shown that turn");
        CLIENT_PROMOTION = must("wizard-api.client.promotion", "a client can play a promotion, with its suffix");
        CLIENT_UPGRADE = must("wizard-api.client.upgrade", "a client can play an upgrade, and plays on with forms on the board");
        CLIENT_PLAYS_ON = must("wizard-api.client.plays-on", "only the server ends a game: where a draw could be claimed, a client claims it or moves");
        CLIENT_VERSION = must("wizard-api.client.version", "an event or a delayed answer with an older `version` is discarded");
        CLIENT_VERSION_POLLED = should("wizard-api.client.version-polled", "a polled snapshot with an older `version` is discarded too");
        CLIENT_CONFLICT = must("wizard-api.client.conflict", "after a 409 a client reads the state before it moves again");
        CLIENT_TIMEOUT = must("wizard-api.client.timeout", "after a move times out a client reads the state, and sends it again only if it was lost");
        CLIENT_TIME_LIMIT = should("wizard-api.client.time-limit", "a client gives up on an unanswered request within 30 seconds");
        CLIENT_BACKOFF = must("wizard-api.client.backoff", "after a 429, whatever its body, a client waits at least a second and then goes on");
        CLIENT_RETRY_AFTER = should("wizard-api.client.retry-after", "after a 429 a client waits as long as Retry-After asks");
        CLIENT_STREAM_COMMENTS = must("wizard-api.client.stream-comments", "comment lines on the stream are ignored");
        CLIENT_STREAM_CHUNKS = must("wizard-api.client.stream-chunks", "an event is read whole wherever the network cuts it, inside a character too");
        CLIENT_STREAM_LINES = must("wizard-api.client.stream-lines", "a stream's lines end at LF or CRLF, and not at U+2028 or U+0085");
        CLIENT_RECONNECT = must("wizard-api.client.reconnect", "when its stream is closed or cut, a client goes on with the same token");
        CLIENT_RECONNECT_STATE = must("wizard-api.client.reconnect-state", "a client acts on the snapshot that opens a new stream");
        CLIENT_RECONNECT_RETRY = must("wizard-api.client.reconnect-retry", "a reconnection that meets an error page is tried again");
        CLIENT_STREAM_SILENT = should("wizard-api.client.stream-silent", "a client notices within a minute that events and heartbeats have stopped");
        CLIENT_CHAT = must("wizard-api.client.chat", "a client's messages are single lines of up to 200 characters, 750 ms apart");
        CLIENT_INTRODUCTION = should("wizard-api.client.introduction", "a client introduces itself to a guest in the chat");
        CLIENT_MATCHED = must("wizard-api.client.matched", "a client stops searching once it is matched");
        CLIENT_SEARCH_LIMIT = must("wizard-api.client.search-limit", "a client cancels a search after two minutes without a match");
        CLIENT_FINISHED = must("wizard-api.client.finished", "a client stops moving when the game is finished");
        CLIENT_REMATCH = must("wizard-api.client.rematch", "a client does not start another game by itself");
        CLIENT_STREAM_CLOSE = should("wizard-api.client.stream-close", "a client closes its stream after the game");
        CLIENT_EXPIRED = should("wizard-api.client.expired", "after 401 invalid_session a client leaves it to its user to start another game");
        CLIENT_QUIT = must("wizard-api.client.quit", "a client that is asked to stop first resigns its game, or cancels its search");
    }
}
