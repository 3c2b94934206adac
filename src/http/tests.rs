//! The server against clients that misbehave, and the client against servers that do.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use axum::routing::{get, post};
use wiremock::matchers::{method, path};
use wiremock::{Mock, MockServer, ResponseTemplate};

use super::*;

const TIMEOUT: Duration = Duration::from_secs(60);

fn echo() -> Server {
    Server::start(Router::new().route("/", post(async |body: String| body)), LOOPBACK).unwrap()
}

fn connect(server: &Server, request: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(server.url().trim_start_matches("http://")).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket.write_all(request).unwrap();
    socket
}

/// All that the server says before it closes the connection.
fn last_words(mut socket: TcpStream) -> String {
    let mut said = Vec::new();
    socket.read_to_end(&mut said).unwrap();
    String::from_utf8_lossy(&said).into_owned()
}

#[test]
fn oversized_and_malformed_requests_are_refused() {
    let (server, filler) = (echo(), "x".repeat(1 << 20));
    for (request, status) in [
        (format!("POST / HTTP/1.1\r\ncontent-length: {}\r\n\r\n{filler}", filler.len()), 413),
        ("POST / HTTP/1.1\r\ncontent-length: 99999999999999\r\n\r\n".into(), 413),
        (format!("POST / HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\n100000\r\n{filler}"), 413),
        (format!("POST / HTTP/1.1\r\nx: {filler}\r\n\r\n"), 431),
        ("POST / HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\nnonsense\r\n".into(), 400),
        ("\u{0}\u{1} é\r\n\r\n".into(), 400),
    ] {
        let said = last_words(connect(&server, request.as_bytes()));
        assert!(said.starts_with(&format!("HTTP/1.1 {status}")), "wanted {status}, got {said}");
    }
}

#[test]
fn half_sent_requests_are_closed_and_hold_up_nobody() {
    let server = echo();
    let halves =
        ["POST / HT", "POST / HTTP/1.1\r\ncontent-length: 9\r\n\r\nhalf"].map(|half| connect(&server, half.as_bytes()));
    let whole = block_on(Client::new(&server.url()).unwrap().post("/").body("text/plain", "whole").send());
    assert_eq!(whole.unwrap().text(), "whole");
    for said in halves.map(last_words) {
        assert!(said.is_empty() || said.starts_with("HTTP/1.1 400"), "{said}");
    }
}

/// A server with one stream, whose outlet and whose end are handed to the test.
fn streaming(wrap: impl FnOnce(Router) -> Router) -> (Server, mpsc::Receiver<Outlet>, mpsc::Receiver<()>) {
    let ((outlets, opened), (ends, closed)) = (mpsc::channel(), mpsc::channel());
    let open = async move || {
        let (outlet, feed) = Feed::open(Framing::Sse, 16, &Time::simulated(), TIMEOUT);
        outlets.send(outlet).unwrap();
        feed.on_close(move || ends.send(()).unwrap_or_default())
    };
    (Server::start(wrap(Router::new().route("/", get(open))), LOOPBACK).unwrap(), opened, closed)
}

#[test]
fn a_reader_that_never_reads_is_cut_off() {
    let (server, opened, closed) = streaming(|router| router);
    let _deaf = connect(&server, b"GET / HTTP/1.1\r\n\r\n");
    let (mut outlet, event) = (opened.recv().unwrap(), "x".repeat(1 << 20));
    let queued = (0..100).take_while(|_| outlet.send(&event)).count();
    assert!(queued < 30, "{queued} MiB were taken for a reader that takes none");
    closed.recv_timeout(TIMEOUT).unwrap();
}

#[test]
fn framing_faults_change_the_bytes_and_not_the_events() {
    let (faults, transcript) = (Faults::default(), Transcript::default());
    for fault in
        [Fault::Crlf, Fault::MultiLine, Fault::SplitEvents, Fault::SplitCharacters, Fault::EventIds, Fault::EmptyEvents]
    {
        faults.inject(Injection::always(fault));
    }
    faults.inject(Injection::once(Fault::CutStream).after(1));
    let (server, opened, _) = streaming(|router| transcript.around(faults.around(router)));
    let mut events = block_on(Client::new(&server.url()).unwrap().get("/").open(Framing::Sse)).unwrap().unwrap();
    let mut outlet = opened.recv().unwrap();
    assert!(outlet.send(r#"{"a":"é","b":2}"#) && outlet.send(r#"{"a":"lost"}"#));
    let event = block_on(events.event(TIMEOUT)).unwrap().unwrap();
    assert_eq!((event.id.as_deref(), event.data.as_str()), (Some("1"), "{\n  \"a\": \"é\",\n  \"b\": 2\n}"));
    assert!(matches!(block_on(events.event(TIMEOUT)), Err(HttpError::Broken(_))));
    assert!(transcript.tail(20).iter().any(|line| line.ends_with("! injected fault: cut-stream")));
}

#[test]
fn a_deadline_is_met_with_no_request() {
    struct Alarm(Option<mpsc::Sender<Duration>>);
    impl Machine for Alarm {
        fn next_deadline(&self) -> Option<Duration> {
            self.0.as_ref().map(|_| Duration::from_millis(3_600_020))
        }

        fn tick(&mut self, now: Duration) {
            self.0.take().unwrap().send(now).unwrap();
        }
    }
    let (bell, woken) = mpsc::channel();
    let shared = Shared::new(Alarm(Some(bell)), Time::real());
    shared.time().advance(Duration::from_secs(3600));
    assert_eq!(woken.recv_timeout(TIMEOUT), Ok(Duration::from_millis(3_600_020)));
}

fn canned(answers: impl IntoIterator<Item = ResponseTemplate>) -> (MockServer, Client) {
    let server = block_on(MockServer::start());
    for answer in answers {
        block_on(Mock::given(method("GET")).and(path("/base/x")).respond_with(answer).up_to_n_times(1).mount(&server));
    }
    let client = Client::new(&format!("{}/base/", server.uri())).unwrap();
    (server, client)
}

#[test]
fn the_client_waits_out_a_429() {
    let limited = |seconds| ResponseTemplate::new(429).insert_header("retry-after", seconds);
    let (_server, client) = canned([limited("2"), ResponseTemplate::new(200), limited("3600")]);
    let started = Instant::now();
    let reply = block_on(client.get("/x").send()).unwrap();
    assert!(reply.status == 200 && reply.sent - started >= Duration::from_secs(2));
    assert_eq!(block_on(client.get("/x").send()).unwrap_err(), HttpError::RateLimited(Duration::from_secs(3600)));
}

#[test]
fn the_client_bounds_what_a_server_can_make_it_do() {
    let (_server, client) = canned([
        ResponseTemplate::new(200).set_body_bytes(vec![b' '; 9 << 20]),
        ResponseTemplate::new(302).insert_header("location", "/elsewhere"),
        ResponseTemplate::new(200).set_delay(TIMEOUT),
    ]);
    assert_eq!(block_on(client.with_timeout(TIMEOUT).get("/x").send()).unwrap_err(), HttpError::Flood);
    assert_eq!(block_on(client.get("/x").send()).unwrap().status, 302);
    let brief = Duration::from_millis(50);
    assert_eq!(block_on(client.with_timeout(brief).get("/x").send()).unwrap_err(), HttpError::Silent(brief));
}

/// A server that answers every request with `piece`, over and over.
fn endless(media_type: &'static str, piece: &str) -> (Server, Client) {
    let piece = Ok::<_, std::convert::Infallible>(bytes::Bytes::from(piece.repeat((64 << 10) / piece.len())));
    let answer = async move || ([("content-type", media_type)], Body::from_stream(futures_util::stream::repeat(piece)));
    let server = Server::start(Router::new().fallback(answer), LOOPBACK).unwrap();
    let client = Client::new(&server.url()).unwrap().with_timeout(TIMEOUT);
    (server, client)
}

#[test]
fn endless_answers_and_streams_are_refused() {
    let (_server, client) = endless("application/json", "[");
    assert_eq!(block_on(client.get("/").send()).unwrap_err(), HttpError::Flood);
    for piece in [":\n", "data:\n\n"] {
        let (_server, client) = endless("text/event-stream", piece);
        assert_eq!(block_on(client.get("/").send()).unwrap_err(), HttpError::TooManyEvents);
        let mut events = block_on(client.get("/").open(Framing::Sse)).unwrap().unwrap();
        assert_eq!(block_on(events.event(TIMEOUT)), Err(HttpError::TooManyEvents));
    }
}

#[test]
fn each_request_renews_what_a_stream_may_bring() {
    let (_server, client) = endless("text/event-stream", "data: 1\n\n");
    let client = client.recorded_in(&Transcript::default());
    let mut events = block_on(client.get("/").open(Framing::Sse)).unwrap().unwrap();
    for _ in 0..2 {
        assert_eq!((0..20_000).take_while(|_| block_on(events.event(TIMEOUT)).is_ok()).count(), 10_000);
        block_on(client.get("/").status()).unwrap();
    }
}

#[test]
fn no_line_of_a_transcript_holds_a_token() {
    let (_server, client) = canned([ResponseTemplate::new(201).set_body_string(r#"{"token": "issued/+token"}"#)]);
    let transcript = Transcript::default();
    let client = client.recorded_in(&transcript);
    block_on(client.get("/x").send()).unwrap();
    block_on(client.post("/y?id=borne-token").bearer("borne-token").form(&[("said", "issued/+token")]).send()).unwrap();
    assert_eq!(
        transcript.news(),
        ["> GET /x", r#"< 201 {"token": "<token>"}"#, "> POST /y?id=<token> said=<token>", "< 404"]
    );
}

#[test]
fn every_named_secret_is_found_in_bodies_and_events() {
    let transcript = Transcript::default();
    for body in [r#"[{"token":"first-in-json"}, {"token": "second-in-json"}]"#, "a=1&secret=one-in-a-form"] {
        let (method, target, headers) = Default::default();
        transcript.begin(Message::Request { method, target, headers, body: body.into() });
    }
    transcript.record(2, Message::Event(Event::new(r#"{"kind":"token","seat":{"secret":"one-in-an-event"}}"#)));
    let said = transcript.redact("first-in-json second-in-json one-in-a-form one-in-an-event seat");
    assert_eq!(said, "<token> <token> <token> <token> seat");
}

#[test]
fn no_cut_leaves_half_a_secret() {
    let transcript = Transcript::default();
    transcript.hide("0123456789abcdef");
    assert_eq!(transcript.quote("it is 0123456789abcdef, they say", 14), "it is <token>,…");
    assert_eq!(transcript.redact(&crate::input::excerpt("it is 0123456789abcdef", 20)), "it is <token>");
}
