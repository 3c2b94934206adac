//! Webhooks: the handshake that registers one, and signed deliveries of turns and draw offers.

use std::sync::Weak;
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Deserialize;
use serde_json::{Value, json};
use url::{Position, Url};

use super::accounts::Webhook;
use super::service::Decision;
use super::wire::{Bot, Seat, Submission};
use super::{Denial, Mock, Room, WebhookReach, crypto};
use crate::http::{Client, Reply, Transcript};

pub const TIMESTAMP_HEADER: &str = "x-dicechess-timestamp";
pub const SIGNATURE_HEADER: &str = "x-dicechess-signature";
/// The longest answer that counts.
pub const MAX_ANSWER: usize = 65_536;

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
const DELIVERY_TIME: Duration = Duration::from_secs(120);
/// The later server's first pauses between attempts, and every later one, in seconds.
const FIRST_PAUSES: [u64; 4] = [2, 5, 10, 20];
const LONGEST_PAUSE: u64 = 30;

#[derive(Deserialize)]
pub(super) struct Registration {
    url: String,
    capabilities: Option<Vec<String>>,
}

impl WebhookReach {
    /// Judges a URL by its text alone, before anything is sent to it.
    pub(super) fn admit(self, text: &str) -> Result<Url, Denial> {
        let refuse = |why: &str| Denial::new(422, why);
        if self == Self::Off {
            return Err(Denial::new(503, "webhooks are off"));
        }
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| refuse("the url must be an absolute http or https URL"))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(refuse("the url must not hold a user or a password"));
        }
        if self == Self::Loopback && !Client::is_loopback(&url) {
            return Err(refuse("this mock delivers to loopback only, unless started with --webhooks any"));
        }
        Ok(url)
    }
}

/// One signed request to a bot.
pub struct Delivery {
    pub url: String,
    pub secret: String,
    pub body: Value,
    pub timeout: Duration,
}

impl Delivery {
    /// Sends it once. Redirects are not followed, so the URL that was admitted is the only one reached.
    async fn send(&self, transcript: Option<&Transcript>) -> Option<Reply> {
        let url = Url::parse(&self.url).ok()?;
        let mut client = Client::new(&url[..Position::BeforePath]).ok()?.with_timeout(self.timeout);
        if let Some(transcript) = transcript {
            client = client.recorded_in(transcript);
        }
        let timestamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().to_string();
        let body = self.body.to_string();
        let call = client
            .post(&url[Position::BeforePath..Position::AfterQuery])
            .header(TIMESTAMP_HEADER, &timestamp)
            .header(SIGNATURE_HEADER, &crypto::signature(&self.secret, &timestamp, body.as_bytes()));
        call.body("application/json", body).without_retry().send().await.ok()
    }
}

fn answer<T: serde::de::DeserializeOwned>(reply: &Reply) -> Option<T> {
    (reply.status == 200 && reply.body.len() <= MAX_ANSWER).then(|| reply.json().ok()).flatten()
}

impl Mock {
    pub(super) async fn register_webhook(&self, bot: Bot, registration: Registration) -> Result<Value, Denial> {
        let Registration { url, capabilities } = registration;
        let (secret, nonce, decides_draws) = self.with(|service| {
            service.accounts.registered(&bot)?;
            service.config.webhooks.admit(&url)?;
            let capabilities = capabilities.filter(|_| service.config.revision.is_later()).unwrap_or_default();
            if capabilities.iter().any(|capability| capability != "draws") {
                return Err(Denial::new(422, "the only capability is draws"));
            }
            let now = service.now();
            service.accounts.webhook_registrations.spend(now)?;
            Ok((service.accounts.secret(64), service.accounts.secret(32), !capabilities.is_empty()))
        })?;
        let body = json!({"type": "verification", "nonce": nonce});
        let handshake = Delivery { url, secret, body, timeout: HANDSHAKE_TIME };
        if self.echo(&handshake).await.is_none() {
            return Err(Denial::new(422, "the handshake failed: the url must answer 200 with the nonce"));
        }
        let Delivery { url, secret, .. } = handshake;
        let shown = json!({"url": url, "secret": secret, "capabilities": decides_draws.then_some(["draws"])});
        self.with(|service| {
            let hook = Webhook { url, secret, verified_at: service.now(), decides_draws };
            service.accounts.registered(&bot)?.webhook = Some(hook);
            service.recall(&bot);
            Ok(shown)
        })
    }

    /// Sets up a webhook as its owner would, by either handshake. Says whether the handler passed one.
    pub async fn adopt_webhook(&self, bot: &Bot, url: &str, secret: &str, timeout: Duration) -> bool {
        let nonce = URL_SAFE_NO_PAD.encode(self.with(|service| service.accounts.secret(16)));
        let handshake = |body| Delivery { url: url.into(), secret: secret.into(), body, timeout };
        let signed = handshake(json!({
            "type": "verification", "version": 2, "bot": bot, "setupId": "whs_mock", "revision": "whrev_mock", "nonce": nonce,
        }));
        let proof = crypto::activation_proof(secret, signed.body.to_string().as_bytes());
        let has_passed = self.echo(&handshake(json!({"type": "verification", "nonce": nonce}))).await.is_some()
            || self.echo(&signed).await.is_some_and(|echo| echo["proof"] == proof);
        self.with(|service| {
            let hook =
                Webhook { url: url.into(), secret: secret.into(), verified_at: service.now(), decides_draws: false };
            has_passed && service.accounts.registered(bot).map(|account| account.webhook = Some(hook)).is_ok()
        })
    }

    /// The answer to a handshake, if it has the nonce.
    async fn echo(&self, handshake: &Delivery) -> Option<Value> {
        answer::<Value>(&self.send(handshake).await?).filter(|echo| echo["nonce"] == handshake.body["nonce"])
    }

    pub async fn send(&self, delivery: &Delivery) -> Option<Reply> {
        delivery.send(self.transcript.as_ref()).await
    }

    /// The delivery that asks for `decision`, with fresh clocks, while it is still to be made.
    pub fn delivery(&self, decision: &Decision) -> Option<Delivery> {
        self.with(|service| {
            let asked = service.in_room(&decision.game, |room| {
                let open = room.decision().as_ref() == Some(decision);
                open.then(|| (room.players.get(decision.side).clone(), room.state(), room.time_left()))
            });
            let (bot, state, time_left) = asked.ok()??;
            let Webhook { url, secret, .. } = service.accounts.webhook(&bot)?.clone();
            let kind = if decision.about_draw { "drawDecision" } else { "yourTurn" };
            let body =
                json!({"type": kind, "gameId": decision.game, "seat": Seat::from(decision.side), "state": state});
            Some(Delivery { url, secret, body, timeout: time_left.min(DELIVERY_TIME) })
        })
    }
}

/// Asks a seat's webhook for a decision, and plays its answer. It holds no mock alive while it waits.
pub(super) async fn deliver(mock: Weak<Mock>, decision: Decision) -> Option<()> {
    for pause in FIRST_PAUSES.into_iter().chain(std::iter::repeat(LONGEST_PAUSE)) {
        let (delivery, transcript) = mock.upgrade().map(|mock| (mock.delivery(&decision), mock.transcript.clone()))?;
        let reply = delivery?.send(transcript.as_ref()).await;
        let mock = mock.upgrade()?;
        let is_lost =
            mock.with(|service| service.answers_to_lose.checked_sub(1).map(|left| service.answers_to_lose = left));
        if let Some(reply) = reply.filter(|reply| !reply.status.is_server_error() && is_lost.is_none()) {
            let mut submission = answer::<Submission>(&reply)?;
            if decision.about_draw {
                submission.accept_draw.get_or_insert(false);
            }
            let play = |room: &mut Room| {
                (room.decision().as_ref() == Some(&decision)).then(|| room.submit(decision.side, &submission))
            };
            return mock.with(|service| service.in_room(&decision.game, play)).ok().map(drop);
        }
        if !mock.with(|service| service.config.revision.is_later()) {
            break;
        }
        let time = mock.time().clone();
        drop(mock);
        time.sleep_until(time.now() + Duration::from_secs(pause)).await;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_urls_are_admitted_by_default() {
        let status = |url| WebhookReach::default().admit(url).map_or_else(|denial| denial.status, |_| 201);
        for url in ["http://127.0.0.1:8080/hook?a=1", "https://localhost/", "http://[::1]:9/", "http://127.8.9.1/"] {
            assert_eq!(status(url), 201, "{url}");
        }
        let elsewhere = ["https://bot.example/", "http://192.0.2.1/", "http://0.0.0.0/", "http://[2001:db8::1]/"];
        let disguised = ["http://localhost.example/", "http://127.0.0.1@bot.example/", "http://127.0.0.1.example/"];
        for url in elsewhere.into_iter().chain(disguised).chain(["file:///hook", "/hook", ""]) {
            assert_eq!(status(url), 422, "{url}");
        }
    }

    #[test]
    fn the_user_can_allow_more_or_nothing() {
        assert!(WebhookReach::Any.admit("https://bot.example/").is_ok());
        assert_eq!(WebhookReach::Off.admit("http://127.0.0.1/").unwrap_err().status, 503);
    }
}
