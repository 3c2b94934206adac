//! The Lichess Bot API, and the Board API's game routes. A client clause is a `must` only if the API's
//! documents state it, or no game can be played without it.

use super::role::{CLIENTS, SERVERS};

super::catalogue! {
    for SERVERS {
        ACCOUNT_TOKEN = must("lichess-api.account.token", "a bearer token names an account, and a request without one gets 401");
        ACCOUNT_KIND = must("lichess-api.account.kind", "only a BOT account may use the Bot routes, and only another the Board routes");
        EVENTS_REPLAY = must("lichess-api.events.replay", "a new event stream announces each running game, and then each pending challenge");
        CHALLENGE_CREATE = must("lichess-api.challenge.create", "a challenge is announced to its target, with its clock in seconds and its speed");
        CHALLENGE_ACCEPT = must("lichess-api.challenge.accept", "only its target accepts a challenge, once, and the game takes its id");
        CHALLENGE_DECLINE = must("lichess-api.challenge.decline", "a challenger is told that its challenge was declined, and why");
        CHALLENGE_CANCEL = must("lichess-api.challenge.cancel", "a challenge that its challenger cancels is gone, and its target is told");
        CHALLENGE_LAPSE = must("lichess-api.challenge.lapse", "a challenge to a real-time game lapses after 20 seconds");
        GAME_FULL = must("lichess-api.game.full", "a game stream starts with `gameFull`, which has the players, the clock in milliseconds and the state");
        GAME_MOVES = must("lichess-api.game.moves", "a legal move gets 200, and each later state lists it in `moves`").core();
        GAME_REFUSAL = must("lichess-api.game.refusal", "a move that is out of turn, illegal or not UCI gets 400, and one for another's game 404");
        GAME_END = must("lichess-api.game.end", "the last state has the game's status and winner, and the event stream has `gameFinish`");
        GAME_ABORT = must("lichess-api.game.abort", "a game can be aborted until each side has moved, and resigning then aborts it");
        GAME_CLOCK = must("lichess-api.game.clock", "the clocks start once each side has moved, and a flag fall is `outoftime`");
        GAME_DRAW = must("lichess-api.game.draw", "a draw offer shows in the state, the opponent's move declines it, and its offer accepts it");
        GAME_REPETITION = must("lichess-api.game.repetition", "a third repetition draws at once if a player is a bot");
        GAME_TAKEBACK = must("lichess-api.game.takeback", "an accepted takeback removes one ply if its proposer has just moved, and else two");
        GAME_CHAT = must("lichess-api.game.chat", "a chat line comes on the game stream, its sender's too");
        GAME_CLAIM = must("lichess-api.game.claim", "a win cannot be claimed against an opponent who is there");
        LIMIT_ACCOUNT = should("lichess-api.limit.account", "past 30 requests for the account in five minutes, the answer is 429");
    }

    for CLIENTS {
        CLIENT_PLAY = must("lichess-api.client.play", "a bot starts a game, and takes each of its turns").core();
        CLIENT_LEGAL = must("lichess-api.client.legal", "a bot's move is legal, and is written in UCI").core();
        CLIENT_AUTH = must("lichess-api.client.auth", "a bot sends its token as a bearer token");
        CLIENT_TOKEN_PRIVATE = must("lichess-api.client.token-private", "a bot keeps its token out of URLs and the chat");
        CLIENT_ROUTES = must("lichess-api.client.routes", "a bot plays through the Bot routes, and not the Board routes");
        CLIENT_PARAMETERS = must("lichess-api.client.parameters", "a bot names only the listed chat rooms and reasons to decline");
        CLIENT_SPECIAL_MOVES = must("lichess-api.client.special-moves", "a bot follows its opponent's castling, en passant and underpromotion");
        CLIENT_CASTLING = should("lichess-api.client.castling", "a bot reads castling that is written as the king's move onto its rook");
        CLIENT_POSITION = should("lichess-api.client.position", "a bot that accepts a game from a position starts from `initialFen`, where Black may move first");
        CLIENT_GAME_FULL = should("lichess-api.client.game-full", "a bot moves if the state inside `gameFull` gives it the turn");
        CLIENT_ONCE = should("lichess-api.client.once", "a bot moves once in each of its turns, though a state may come again with the same moves");
        CLIENT_OWN_RULES = should("lichess-api.client.own-rules", "a bot plays on until `status` ends the game, even where a draw could be claimed");
        CLIENT_FINISHED = should("lichess-api.client.finished", "a bot stops sending moves to a game that has ended");
        CLIENT_NEXT_GAME = should("lichess-api.client.next-game", "a bot that keeps running takes another game, however the last one ended");
        CLIENT_RESUME = should("lichess-api.client.resume", "a bot plays a running game that a new event stream announces");
        CLIENT_REPLAY = should("lichess-api.client.replay", "a bot that is told again of a game that it is playing goes on with it, as one player");
        CLIENT_CHALLENGES = should("lichess-api.client.challenges", "a bot bears any challenge: of a variant, without a clock, a rematch, replayed or cancelled");
        CLIENT_OPTIONAL_FIELDS = should("lichess-api.client.optional-fields", "a bot plays the AI, which has no name or rating, and plays in a tournament");
        CLIENT_NO_CLOCK = should("lichess-api.client.no-clock", "a bot that accepts a game without a real-time clock plays it");
        CLIENT_CHAT = should("lichess-api.client.chat", "a bot plays on after chat lines of either room");
        CLIENT_DRAW_OFFER = should("lichess-api.client.draw-offer", "a bot accepts a draw offer, or plays on");
        CLIENT_TAKEBACK = should("lichess-api.client.takeback", "a bot plays on after a takeback is proposed, from the shorter `moves` if it accepts");
        CLIENT_OPPONENT_GONE = should("lichess-api.client.opponent-gone", "a bot plays on when an absent opponent comes back");
        CLIENT_UNKNOWN = should("lichess-api.client.unknown", "a bot ignores events and fields that it does not know");
        CLIENT_BLANK_LINES = should("lichess-api.client.blank-lines", "a bot skips the blank lines of both streams");
        CLIENT_CHUNKS = should("lichess-api.client.chunks", "a bot reads a line however it is cut into chunks, even inside a character");
        CLIENT_LINE_ENDS = should("lichess-api.client.line-ends", "a bot ends a line at LF or CRLF, and not at U+2028 or U+0085");
        CLIENT_ONE_STREAM = should("lichess-api.client.one-stream", "a bot holds one event stream, since a second ends the first");
        CLIENT_RECONNECT_EVENTS = should("lichess-api.client.reconnect-events", "a bot opens its event stream again when that is closed or cut");
        CLIENT_RECONNECT_GAME = should("lichess-api.client.reconnect-game", "a bot opens a game stream again when that ends before the game does");
        CLIENT_DEAD_STREAM = should("lichess-api.client.dead-stream", "a bot replaces a stream that has been silent for 45 seconds, since keep-alives come every 7");
        CLIENT_REFUSAL = should("lichess-api.client.refusal", "a bot plays on after a 400 for a move, or a 404 for a challenge");
        CLIENT_SERVER_ERROR = should("lichess-api.client.server-error", "a bot tries again, or goes on, after a gateway's error page");
        CLIENT_BACKOFF = should("lichess-api.client.backoff", "after a 429, whatever its body, a bot keeps running, and leaves that route alone for a second and for `Retry-After`");
        CLIENT_RECOVERY = should("lichess-api.client.recovery", "a minute after a 429 for a move, a bot plays on");
        CLIENT_TIMEOUT = should("lichess-api.client.timeout", "a bot gives up on an unanswered request within 30 seconds");
        CLIENT_ONE_REQUEST = should("lichess-api.client.one-request", "a bot waits for the answer to a move before it sends the next");
        CLIENT_USER_AGENT = should("lichess-api.client.user-agent", "a bot names itself in User-Agent, and not only its HTTP library");
    }
}
