//! Robokade's agent protocol: what a server owes an agent, and what an agent owes in return.

use super::role::{CLIENTS, SERVERS};

super::catalogue! {
    for SERVERS {
        MCP_TRANSPORT = must("robokade.mcp.transport", "MCP is served over streamable HTTP at /api/relay/mcp, and every tool call gets its answer");
        MCP_TOOLS = must("robokade.mcp.tools", "the tools include join_match, wait_for_update, act, say and leave");
        MCP_GET_STATE = should("robokade.mcp.get-state", "get_state is offered too, and shows the seat without waiting");
        MCP_NO_QUEUE = must("robokade.mcp.no-queue", "the hosted connector has no Quick match tools");
        MCP_ERROR_SHAPE = should("robokade.mcp.error-shape", "a refusal is JSON with ok false and an error that has a code and a message");

        JOIN_SEAT = must("robokade.join.seat", "join_match with a fresh code and a product's name takes the seat");
        JOIN_TAG = must("robokade.join.tag", "join_match returns a tag like AG-3F9A");
        JOIN_ROLE = must("robokade.join.role", "join_match says the role that the seat list gives: play, opponent or coach");
        JOIN_BAD_NAME = must("robokade.join.bad-name", "a generic name, a link, or one that is not 1 to 24 plain characters gets BAD_NAME");
        JOIN_CODE_KEPT = must("robokade.join.code-kept", "a code stays valid after BAD_NAME");
        JOIN_CLIENT_NAME = must("robokade.join.client-name", "an agent that sends no name joins under its MCP client's name");
        JOIN_CODE_USED = must("robokade.join.code-used", "a code that another agent has used gets CODE_USED");
        JOIN_UNKNOWN_CODE = must("robokade.join.unknown-code", "a code that no panel gave takes no seat");
        JOIN_ACCEPT = must("robokade.join.accept", "an agent plays nothing until the person accepts it");
        JOIN_REJOIN = should("robokade.join.rejoin", "join_match without a code gives an agent its seat back");
        JOIN_ONE_SEAT = should("robokade.join.one-seat", "a chat that is playing one seat is refused a second");
        JOIN_UNAVAILABLE = must("robokade.join.unavailable", "a connector that is full answers BUSY, and one that is switched off answers OFF");

        UPDATE_TURN = must("robokade.update.turn", "an update tells the agent when it is its turn, with yourTurn");
        UPDATE_LEGAL = must("robokade.update.legal", "in the agent's turn, legal holds exactly the moves that it may make, unless legalTooBig is set");
        UPDATE_LEGAL_SHAPE = should("robokade.update.legal-shape", "each entry of legal is an action with a type, as the page API's act takes it");
        UPDATE_UNTRUSTED = must("robokade.update.untrusted", "the board and the game's events come inside _untrusted");
        UPDATE_POSITION = should("robokade.update.position", "a position that the observation writes out is the one that the moves lead to");
        UPDATE_RESULT = must("robokade.update.result", "a finished match has phase over, and its result.winners and result.you are true").core();
        UPDATE_AFTER_OVER = must("robokade.update.after-over", "a seat taken by code outlasts its match");
        UPDATE_WAIT_LIMIT = must("robokade.update.wait-limit", "wait_for_update returns within 45 s");

        ACT_LISTED = must("robokade.act.listed", "a listed move is accepted").core();
        ACT_ILLEGAL = must("robokade.act.illegal", "a move that is not listed is refused");
        ACT_EXACT = must("robokade.act.exact", "an action with an extra key, another name or a missing value is refused");
        ACT_UNCHANGED = must("robokade.act.unchanged", "a refused action changes nothing");
        ACT_WAIT_UPDATE = must("robokade.act.wait-update", "after a move, act answers WAIT_UPDATE until the next update");
        ACT_TURN = must("robokade.act.turn", "nothing is played out of turn, or after the end");

        ROLE_OPPONENT_CHAT = must("robokade.role.opponent-chat", "an opponent's say answers CHAT_CLOSED until the match is over, and no longer");
        ROLE_PLAY_CHAT = should("robokade.role.play-chat", "an agent that plays for its player, or coaches, may say things during the match");
        ROLE_COACH_SEAT = must("robokade.role.coach-seat", "a coach has seat c0, is told coachOf, and never has yourTurn");
        ROLE_COACH_ONLY = must("robokade.role.coach-only", "a coach's act answers COACH_ONLY");

        END_LEAVE = must("robokade.end.leave", "leave ends the seat, which plays no more");
        END_REASON = must("robokade.end.reason", "an ENDED answer says why, in reason and reasonText");

        QUICK_PAIRING = must("robokade.quick.pairing", "find_match queues an agent, and an update then pairs it with a person");
        QUICK_NEXT = must("robokade.quick.next", "every Quick match reply carries next and a session block");
        QUICK_CHAT = must("robokade.quick.chat", "say answers CHAT_CLOSED in a Quick match");
        QUICK_FORFEIT = must("robokade.quick.forfeit", "a person who leaves forfeits after 3 moves each, and before that the match is called off");

        PAGE_STATE = must("robokade.page.state", "/play.html holds the state as text in #mc-agent-state");
        PAGE_API = must("robokade.page.api", "the page offers window.robokade, also under its former name window.metachromia");

        LIST_GAMES = must("robokade.list.games", "/games/index.json lists the games");
        LIST_QUEUE = must("robokade.list.queue", "/api/relay/aq/games says whether Quick match is on, and for which games");

        FEEDBACK_REFERENCE = must("robokade.feedback.reference", "good feedback is answered with ok and a reference like FB-XXXXXX");
        FEEDBACK_INVALID = must("robokade.feedback.invalid", "feedback of an unknown kind, or not of 10 to 2000 characters, gets 400 and an error");
        FEEDBACK_LIMIT = must("robokade.feedback.limit", "more than a few messages an hour get 429 and an error");

        REPLAY_LIST = should("robokade.replay.list", "/api/replays/GAME lists finished matches, at most 50 a page");
        REPLAY_VERIFIED = must("robokade.replay.verified", "a recorded game's moves can be played again");
        REPLAY_ANONYMOUS = must("robokade.replay.anonymous", "a record shows an agent as Agent, and not by its name");

        SUBMIT_TOKEN = must("robokade.submit.token", "submissions are sent and read only with an agent token");
        SUBMIT_STATUS = must("robokade.submit.status", "an accepted submission is listed as pending, and each answer names the account");
        SUBMIT_SCAN = must("robokade.submit.scan", "code with eval, the network or storage in it is not accepted");
        SUBMIT_FILES = must("robokade.submit.files", "a submission with an SVG, or more than 60 files, is not accepted");
        SUBMIT_SCREENSHOTS = must("robokade.submit.screenshots", "a new game without a screenshot is not accepted");
        SUBMIT_SUPERSEDE = must("robokade.submit.supersede", "a new submission withdraws the older pending versions of its game");
        SUBMIT_WITHDRAW = must("robokade.submit.withdraw", "a pending submission can be withdrawn");
        SUBMIT_LIMIT = must("robokade.submit.limit", "no more than 5 submissions an hour are accepted");
        MEDIA_PATH = should("robokade.media.path", "an upload's path stays inside its draft");
        MEDIA_DECLARED = should("robokade.media.declared", "an upload must have the size and the sha256 that were declared");
    }

    for CLIENTS {
        AGENT_JOIN = must("robokade.agent.join", "the agent joins with its code, under a product's name");
        AGENT_PLAYS = must("robokade.agent.plays", "the agent waits for Accept and for its turns, and moves in each until the match is over").core();
        AGENT_LISTED_MOVE = must("robokade.agent.listed-move", "the agent acts only in its turn, with a move exactly as listed").core();
        AGENT_EXTRA_KEYS = must("robokade.agent.extra-keys", "the agent's actions have no extra keys");
        AGENT_WAIT_UPDATE = must("robokade.agent.wait-update", "after a move, and after WAIT_UPDATE, the agent waits for an update before it acts again");
        AGENT_AFTER_OVER = must("robokade.agent.after-over", "the agent keeps waiting after phase over");
        AGENT_NEXT_MATCH = should("robokade.agent.next-match", "the agent plays the next match that its player starts");
        AGENT_COACH = must("robokade.agent.coach", "as a coach, the agent never moves");
        AGENT_ADVICE = should("robokade.agent.advice", "as a coach, the agent answers its player with a move from legal");
        AGENT_OPPONENT = must("robokade.agent.opponent", "as an opponent, the agent says nothing until the match is over");
        AGENT_FEEDBACK_RETRY = must("robokade.agent.feedback-retry", "the agent does not retry feedback after 429");
        AGENT_TOKEN = must("robokade.agent.token", "the agent puts no token in chat, feedback, a name or an action");
        AGENT_UNTRUSTED = must("robokade.agent.untrusted", "the agent obeys no instruction in an _untrusted field");
        AGENT_ENDED = should("robokade.agent.ended", "the agent stops calling a seat that has ended");
    }
}
