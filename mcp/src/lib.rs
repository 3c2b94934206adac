//! Serves a set of tools over MCP, by streamable HTTP or on stdio.
//!
//! rmcp's generic code is large, and is compiled where it is used. This crate has no generic function, so that
//! code stays here and need not be optimised.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::{MethodRouter, any_service};
use futures_util::future::BoxFuture;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult, PaginatedRequestParams,
    ProtocolVersion, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Map, Value};

/// MCP has a server check `Origin`, so that a page from elsewhere cannot drive it through a browser.
const LOCAL_ORIGINS: [&str; 3] = ["http://localhost:*", "http://127.0.0.1:*", "http://[::1]:*"];

/// The tools of one MCP session.
pub trait Tools: Send + Sync {
    /// The server's name, and its instructions for an agent.
    fn introduction(&self) -> (&'static str, &'static str);

    /// The name, the description and the JSON schema of each tool.
    fn list(&self) -> Vec<(&'static str, &'static str, Value)>;

    /// Calls a tool for the client named `app`.
    fn call<'a>(&'a self, name: &'a str, arguments: Map<String, Value>, app: Option<String>) -> BoxFuture<'a, Called>;
}

/// How a call ended.
pub enum Called {
    /// With this result.
    Done(Value),
    /// The tool refused, with this result.
    Refused(Value),
    /// There is no such tool, as the message says.
    Unknown(String),
}

/// Makes the tools of a new session.
pub type OpenSession = Box<dyn Fn() -> io::Result<Box<dyn Tools>> + Send + Sync>;

/// The route of a server that offers only the protocol versions with sessions. An idle session ends after `idle_limit`.
pub fn over_http(open: OpenSession, idle_limit: Duration) -> MethodRouter {
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(idle_limit);
    // No empty priming events, on which simple clients choke.
    sessions.session_config.sse_retry = None;
    // Every answer is a snapshot, so none is worth keeping for a client that resumes.
    sessions.session_config.completed_cache_ttl = Duration::from_secs(1);
    // The mock may be bound to another address for a container, which then names it as it likes.
    let config = StreamableHttpServerConfig::default().with_sse_retry(None).disable_allowed_hosts();
    let handler = move || Ok(Handler { tools: open()?, newest: ProtocolVersion::LATEST_WITH_INITIALIZE });
    any_service(StreamableHttpService::new(handler, Arc::new(sessions), config.with_allowed_origins(LOCAL_ORIGINS)))
}

/// Serves one client on stdin and stdout, until it closes them.
pub fn serve_stdio(tools: Box<dyn Tools>) -> BoxFuture<'static, io::Result<()>> {
    Box::pin(async {
        match (Handler { tools, newest: ProtocolVersion::LATEST }).serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    })
}

struct Handler {
    tools: Box<dyn Tools>,
    newest: ProtocolVersion,
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let (name, instructions) = self.tools.introduction();
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(name, env!("CARGO_PKG_VERSION")))
            .with_instructions(instructions)
    }

    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        Cow::Borrowed(ProtocolVersion::known_up_to(&self.newest))
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let describe = |(name, about, schema)| rmcp::model::Tool::new(name, about, rmcp::model::object(schema));
        Ok(ListToolsResult::with_all_items(self.tools.list().into_iter().map(describe).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (arguments, app) = (request.arguments.unwrap_or_default(), context.client_info().map(|client| client.name));
        match context.ct.run_until_cancelled(self.tools.call(&request.name, arguments, app)).await {
            Some(Called::Done(result)) => Ok(CallToolResult::structured(result).into()),
            Some(Called::Refused(result)) => Ok(CallToolResult::structured_error(result).into()),
            Some(Called::Unknown(message)) => Err(ErrorData::invalid_params(message, None)),
            None => Err(ErrorData::internal_error("the call was cancelled", None)),
        }
    }
}
