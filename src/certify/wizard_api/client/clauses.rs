//! Short names for the clauses that bind a client.

use crate::rules::ClauseId;

pub const PLAYS: ClauseId = "wizard-api.client.plays";
pub const ONE_GUEST: ClauseId = "wizard-api.client.one-guest";
pub const BEARER: ClauseId = "wizard-api.client.bearer";
pub const TOKEN_PRIVATE: ClauseId = "wizard-api.client.token-private";
pub const FORM: ClauseId = "wizard-api.client.form";
pub const LEGAL: ClauseId = "wizard-api.client.legal";
pub const PLY: ClauseId = "wizard-api.client.ply";
pub const TURN: ClauseId = "wizard-api.client.turn";
pub const ONCE: ClauseId = "wizard-api.client.once";
pub const PROMOTION: ClauseId = "wizard-api.client.promotion";
pub const UPGRADE: ClauseId = "wizard-api.client.upgrade";
pub const PLAYS_ON: ClauseId = "wizard-api.client.plays-on";
pub const VERSION: ClauseId = "wizard-api.client.version";
pub const VERSION_POLLED: ClauseId = "wizard-api.client.version-polled";
pub const CONFLICT: ClauseId = "wizard-api.client.conflict";
pub const TIMEOUT: ClauseId = "wizard-api.client.timeout";
pub const TIME_LIMIT: ClauseId = "wizard-api.client.time-limit";
pub const BACKOFF: ClauseId = "wizard-api.client.backoff";
pub const RETRY_AFTER: ClauseId = "wizard-api.client.retry-after";
pub const STREAM_COMMENTS: ClauseId = "wizard-api.client.stream-comments";
pub const STREAM_CHUNKS: ClauseId = "wizard-api.client.stream-chunks";
pub const STREAM_LINES: ClauseId = "wizard-api.client.stream-lines";
pub const RECONNECT: ClauseId = "wizard-api.client.reconnect";
pub const RECONNECT_STATE: ClauseId = "wizard-api.client.reconnect-state";
pub const RECONNECT_RETRY: ClauseId = "wizard-api.client.reconnect-retry";
pub const STREAM_SILENT: ClauseId = "wizard-api.client.stream-silent";
pub const CHAT: ClauseId = "wizard-api.client.chat";
pub const INTRODUCTION: ClauseId = "wizard-api.client.introduction";
pub const MATCHED: ClauseId = "wizard-api.client.matched";
pub const SEARCH_LIMIT: ClauseId = "wizard-api.client.search-limit";
pub const FINISHED: ClauseId = "wizard-api.client.finished";
pub const REMATCH: ClauseId = "wizard-api.client.rematch";
pub const STREAM_CLOSE: ClauseId = "wizard-api.client.stream-close";
pub const EXPIRED: ClauseId = "wizard-api.client.expired";
pub const QUIT: ClauseId = "wizard-api.client.quit";
