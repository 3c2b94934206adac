//! Short names for the clauses that bind a client.

use crate::spec::{ClauseId, wizard_api};

pub const PLAYS: ClauseId = wizard_api::CLIENT_PLAYS;
pub const ONE_GUEST: ClauseId = wizard_api::CLIENT_ONE_GUEST;
pub const BEARER: ClauseId = wizard_api::CLIENT_BEARER;
pub const TOKEN_PRIVATE: ClauseId = wizard_api::CLIENT_TOKEN_PRIVATE;
pub const FORM: ClauseId = wizard_api::CLIENT_FORM;
pub const LEGAL: ClauseId = wizard_api::CLIENT_LEGAL;
pub const PLY: ClauseId = wizard_api::CLIENT_PLY;
pub const TURN: ClauseId = wizard_api::CLIENT_TURN;
pub const ONCE: ClauseId = wizard_api::CLIENT_ONCE;
pub const PROMOTION: ClauseId = wizard_api::CLIENT_PROMOTION;
pub const UPGRADE: ClauseId = wizard_api::CLIENT_UPGRADE;
pub const PLAYS_ON: ClauseId = wizard_api::CLIENT_PLAYS_ON;
pub const VERSION: ClauseId = wizard_api::CLIENT_VERSION;
pub const VERSION_POLLED: ClauseId = wizard_api::CLIENT_VERSION_POLLED;
pub const CONFLICT: ClauseId = wizard_api::CLIENT_CONFLICT;
pub const TIMEOUT: ClauseId = wizard_api::CLIENT_TIMEOUT;
pub const TIME_LIMIT: ClauseId = wizard_api::CLIENT_TIME_LIMIT;
pub const BACKOFF: ClauseId = wizard_api::CLIENT_BACKOFF;
pub const RETRY_AFTER: ClauseId = wizard_api::CLIENT_RETRY_AFTER;
pub const STREAM_COMMENTS: ClauseId = wizard_api::CLIENT_STREAM_COMMENTS;
pub const STREAM_CHUNKS: ClauseId = wizard_api::CLIENT_STREAM_CHUNKS;
pub const STREAM_LINES: ClauseId = wizard_api::CLIENT_STREAM_LINES;
pub const RECONNECT: ClauseId = wizard_api::CLIENT_RECONNECT;
pub const RECONNECT_STATE: ClauseId = wizard_api::CLIENT_RECONNECT_STATE;
pub const RECONNECT_RETRY: ClauseId = wizard_api::CLIENT_RECONNECT_RETRY;
pub const STREAM_SILENT: ClauseId = wizard_api::CLIENT_STREAM_SILENT;
pub const CHAT: ClauseId = wizard_api::CLIENT_CHAT;
pub const INTRODUCTION: ClauseId = wizard_api::CLIENT_INTRODUCTION;
pub const MATCHED: ClauseId = wizard_api::CLIENT_MATCHED;
pub const SEARCH_LIMIT: ClauseId = wizard_api::CLIENT_SEARCH_LIMIT;
pub const FINISHED: ClauseId = wizard_api::CLIENT_FINISHED;
pub const REMATCH: ClauseId = wizard_api::CLIENT_REMATCH;
pub const STREAM_CLOSE: ClauseId = wizard_api::CLIENT_STREAM_CLOSE;
pub const EXPIRED: ClauseId = wizard_api::CLIENT_EXPIRED;
pub const QUIT: ClauseId = wizard_api::CLIENT_QUIT;
