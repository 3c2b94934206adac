//! How events are laid out on a stream: server-sent events, as the HTML standard defines them, and
//! newline-delimited JSON.

use std::collections::VecDeque;
use std::mem::take;

use axum::http::{HeaderMap, header};

/// The longest event that is read. The largest Dice Chess trees take about 2 MiB.
pub const MAX_EVENT: usize = 8 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    Sse,
    Ndjson,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Event {
    /// The `id:` that came with it. One that an earlier event had is not repeated here.
    pub id: Option<String>,
    pub name: Option<String>,
    /// Several `data:` lines are joined by newlines.
    pub data: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    Event(Event),
    /// A comment, or in ndjson a blank line.
    Heartbeat,
}

impl Event {
    pub fn new(data: impl Into<String>) -> Self {
        Self { data: data.into(), ..Self::default() }
    }
}

impl Framing {
    /// The framing that a response's `Content-Type` announces.
    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let media_type = headers.get(header::CONTENT_TYPE)?.to_str().ok()?.split(';').next()?.trim();
        [Self::Sse, Self::Ndjson].into_iter().find(|framing| framing.media_type().eq_ignore_ascii_case(media_type))
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Sse => "text/event-stream",
            Self::Ndjson => "application/x-ndjson",
        }
    }

    /// The events of a stream that has been read to its end.
    pub fn events(self, body: &[u8]) -> impl Iterator<Item = Event> + use<> {
        let mut decoder = Decoder::new(self);
        // An overlong event ends the list.
        let _ = decoder.push(body);
        decoder.items.into_iter().filter_map(|item| if let Item::Event(event) = item { Some(event) } else { None })
    }

    pub(super) fn heartbeat(self) -> &'static str {
        match self {
            Self::Sse => ": heartbeat\n\n",
            Self::Ndjson => "\n",
        }
    }

    /// An event of one line, with no id or name.
    pub(super) fn line(self, data: &str) -> String {
        match self {
            Self::Sse => ["data: ", data, "\n\n"].concat(),
            Self::Ndjson => [data, "\n"].concat(),
        }
    }

    /// The fields are in the order that the MCP server writes them, so that an event with no fault passes unchanged.
    pub(super) fn frame(self, event: &Event) -> String {
        let data = self.line(&event.data.replace('\n', "\ndata: "));
        let fields = [&self.field("event", &event.name), &data[..data.len() - 1], &self.field("id", &event.id), "\n"];
        fields.concat()
    }

    /// The line of an optional field. NDJSON has none.
    pub(super) fn field(self, name: &str, value: &Option<String>) -> String {
        match (self, value) {
            (Self::Sse, Some(value)) => format!("{name}: {value}\n"),
            _ => String::new(),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Overlong;

/// Turns a stream's chunks, however they are cut, into items.
#[derive(Debug)]
pub struct Decoder {
    framing: Framing,
    line: Vec<u8>,
    started: bool,
    after_cr: bool,
    event: Event,
    items: VecDeque<Item>,
}

impl Decoder {
    pub fn new(framing: Framing) -> Self {
        let (line, event, items) = Default::default();
        Self { framing, line, started: false, after_cr: false, event, items }
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result<(), Overlong> {
        let cr_ends_line = self.framing == Framing::Sse;
        let ends_line = |byte: &u8| *byte == b'\n' || (*byte == b'\r' && cr_ends_line);
        for piece in chunk.split_inclusive(ends_line) {
            if take(&mut self.after_cr) && piece == b"\n" {
                continue;
            }
            if self.line.len() + self.event.data.len() + piece.len() > MAX_EVENT {
                return Err(Overlong);
            }
            self.line.extend_from_slice(piece);
            if let Some(end) = self.line.pop_if(|byte| ends_line(byte)) {
                self.after_cr = end == b'\r';
                self.end_line();
            }
        }
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Item> {
        self.items.pop_front()
    }

    fn end_line(&mut self) {
        let bytes = take(&mut self.line);
        let text = String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned());
        let line = if self.started { &text } else { text.strip_prefix('\u{feff}').unwrap_or(&text) };
        self.started = true;
        let item = match self.framing {
            Framing::Sse => self.sse_line(line),
            Framing::Ndjson if line.trim_ascii().is_empty() => Some(Item::Heartbeat),
            Framing::Ndjson => Some(Item::Event(Event::new(line.trim_ascii_end()))),
        };
        self.items.extend(item);
    }

    fn sse_line(&mut self, line: &str) -> Option<Item> {
        if line.is_empty() {
            // A block with no `data` field is no event.
            let mut event = take(&mut self.event);
            return event.data.pop().map(|_newline| Item::Event(event));
        }
        let (field, value) = line.split_once(':').unwrap_or((line, ""));
        let value = value.strip_prefix(' ').unwrap_or(value);
        match field {
            "" => return Some(Item::Heartbeat),
            "data" => self.event.data.extend([value, "\n"]),
            "event" => self.event.name = Some(value.into()),
            "id" if !value.contains('\0') => self.event.id = Some(value.into()),
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(framing: Framing, text: &str, chunk: usize) -> Vec<Item> {
        let mut decoder = Decoder::new(framing);
        text.as_bytes().chunks(chunk).for_each(|chunk| decoder.push(chunk).unwrap());
        decoder.items.into()
    }

    #[test]
    fn server_sent_events_read_alike_however_they_are_cut() {
        let text = "\u{feff}: hi\r\nid: 7\revent:x\ndata: é\u{2028}\r\ndata:  b\r\n\r\nretry: 1\n\ndata\n\ndata: cut";
        let first = Event { id: Some("7".into()), name: Some("x".into()), data: "é\u{2028}\n b".into() };
        let items = [Item::Heartbeat, Item::Event(first), Item::Event(Event::new(""))];
        for chunk in 1..text.len() {
            assert_eq!(decode(Framing::Sse, text, chunk), items, "in chunks of {chunk}");
        }
    }

    #[test]
    fn fields_are_read_to_the_letter_of_the_standard() {
        let data = |data: &str| vec![Item::Event(Event::new(data))];
        for (text, items) in [
            ("\u{feff}\u{feff}data: a\n\ndata: b\n\n", data("b")),
            ("data: a\n\n\u{feff}data: b\n\n", data("a")),
            ("Data: a\ndata : b\n data: c\ndata:\td\n\n", data("\td")),
            ("event: lost\n\nid: a\0\ndata\ndata\r\r", data("\n")),
            ("data: a\n", Vec::new()),
        ] {
            assert_eq!(decode(Framing::Sse, text, 1), items, "{text:?}");
        }
    }

    #[test]
    fn a_blank_ndjson_line_is_a_heartbeat() {
        let items = [Item::Event(Event::new("{}")), Item::Heartbeat, Item::Event(Event::new("[1]"))];
        assert_eq!(decode(Framing::Ndjson, "{}\r\n\r\n[1]\n[2", 1), items);
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert_eq!(Decoder::new(Framing::Sse).push(&vec![b'x'; MAX_EVENT + 1]), Err(Overlong));
    }
}
