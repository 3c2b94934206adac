//! Reads a well-behaved stream, and sends it on with faults.

use std::collections::VecDeque;
use std::future::pending;
use std::io::{self, ErrorKind};
use std::time::Duration;

use axum::body::{Body, BodyDataStream};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use serde_json::Value;

use super::super::framing::Decoder;
use super::super::recorder::Recording;
use super::super::{Event, Framing, Item, Message};
use super::{Fault, Faults};

/// Long enough for a reader to see two pieces apart.
const PAUSE: Duration = Duration::from_millis(15);

enum Step {
    Write(Bytes),
    Pause,
    End(Fault),
}

struct Disturbed {
    source: BodyDataStream,
    decoder: Decoder,
    framing: Framing,
    faults: Faults,
    path: String,
    exchange: Option<Recording>,
    previous: Option<Event>,
    steps: VecDeque<Step>,
}

pub fn disturb(body: Body, framing: Framing, faults: Faults, path: String, exchange: Option<Recording>) -> Body {
    let disturbed = Disturbed {
        source: body.into_data_stream(),
        decoder: Decoder::new(framing),
        previous: None,
        steps: VecDeque::new(),
        framing,
        faults,
        path,
        exchange,
    };
    Body::from_stream(stream::unfold(disturbed, |mut disturbed| async { Some((disturbed.next().await?, disturbed)) }))
}

impl Disturbed {
    async fn next(&mut self) -> Option<io::Result<Bytes>> {
        loop {
            match self.steps.pop_front() {
                Some(Step::Write(bytes)) => return Some(Ok(bytes)),
                Some(Step::Pause) => tokio::time::sleep(PAUSE).await,
                Some(Step::End(Fault::StallStream)) => pending().await,
                Some(Step::End(Fault::CutStream)) => return Some(Err(ErrorKind::ConnectionAborted.into())),
                Some(Step::End(_)) => return None,
                None => self.plan().await?,
            }
        }
    }

    /// Waits for the source, and plans the steps that follow from it.
    async fn plan(&mut self) -> Option<()> {
        match self.decoder.pop() {
            Some(Item::Heartbeat) => self.write(self.framing.heartbeat()),
            Some(Item::Event(event)) => {
                let struck: Vec<Fault> = self.faults.draw(&self.path, false).iter().map(|hit| hit.fault).collect();
                self.plan_event(event, &struck);
            }
            None => self.decoder.push(&self.source.next().await?.ok()?).ok()?,
        }
        Some(())
    }

    fn plan_event(&mut self, mut event: Event, struck: &[Fault]) {
        if let Some(exchange) = &self.exchange {
            struck.iter().for_each(|&fault| exchange.record(Message::Fault(fault)));
        }
        let has = |fault| struck.contains(&fault);
        let sse = self.framing == Framing::Sse;
        let previous = self.previous.replace(event.clone());
        if has(Fault::Heartbeats) {
            self.write(self.framing.heartbeat());
        }
        if has(Fault::EmptyEvents) {
            self.write(self.framing.line(""));
        }
        if has(Fault::UnicodeSeparators) {
            add_remark(&mut event, "one\u{2028}two\u{85}three");
        }
        if has(Fault::SplitCharacters) && event.data.is_ascii() {
            add_remark(&mut event, "♞ é 🦁");
        }
        if has(Fault::MultiLine) && sse {
            edit_json(&mut event, |json| format!("{json:#}"));
        }
        let id = (has(Fault::EventIds) && event.id.is_none()).then(|| self.faults.next_event_id().to_string());
        let frame = self.framing.field("id", &id) + &self.framing.frame(&event);
        if let Some(&fault) = struck.iter().find(|fault| fault.ends_stream()) {
            if fault == Fault::CutStream {
                self.write(Bytes::from(frame).slice(..event.data.len() / 2));
            }
            return self.steps.extend([Step::Pause, Step::End(fault)]);
        }
        let repeated = has(Fault::RepeatedState).then(|| frame.clone());
        let stale = previous.filter(|_| has(Fault::StaleState)).map(|event| self.framing.frame(&event));
        for frame in [Some(frame), repeated, stale].into_iter().flatten() {
            self.write_in_pieces(frame, struck);
        }
    }

    fn write_in_pieces(&mut self, mut text: String, struck: &[Fault]) {
        let mut cuts = Vec::new();
        if struck.contains(&Fault::Crlf) {
            text = text.replace('\n', "\r\n");
            cuts.extend(text.find('\n'));
        }
        if struck.contains(&Fault::SplitEvents) {
            cuts.extend([2, text.len() / 2, text.len() - 1]);
        }
        if struck.contains(&Fault::SplitCharacters) {
            cuts.extend(text.find(|c: char| !c.is_ascii()).map(|start| start + 1));
        }
        cuts.retain(|&cut| 0 < cut && cut < text.len());
        cuts.sort_unstable();
        cuts.dedup();
        let (bytes, mut start) = (Bytes::from(text), 0);
        for cut in cuts {
            self.steps.extend([Step::Write(bytes.slice(start..cut)), Step::Pause]);
            start = cut;
        }
        self.write(bytes.slice(start..));
    }

    fn write(&mut self, bytes: impl Into<Bytes>) {
        self.steps.push_back(Step::Write(bytes.into()));
    }
}

fn edit_json(event: &mut Event, edit: impl FnOnce(Value) -> String) {
    if let Ok(json) = serde_json::from_str(&event.data) {
        event.data = edit(json);
    }
}

/// Adds a field that readers ignore. An object with one key is a tagged variant, so it goes inside.
fn add_remark(event: &mut Event, remark: &str) {
    edit_json(event, |mut json| {
        let fields = match json.as_object_mut() {
            Some(tagged) if tagged.len() == 1 => tagged.values_mut().find_map(Value::as_object_mut),
            fields => fields,
        };
        if let Some(fields) = fields {
            fields.insert("remark".into(), remark.into());
        }
        json.to_string()
    });
}
