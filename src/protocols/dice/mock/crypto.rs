//! Provably fair dice, and the signature of a webhook delivery.

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use super::wire::Both;

/// The largest multiple of six that a byte can count to. Bytes from here up would bias the dice.
const UNBIASED: u8 = 252;

fn hmac(key: &[u8], parts: &[&[u8]]) -> [u8; 32] {
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    parts.iter().for_each(|part| mac.update(part));
    mac.finalize().into_bytes().into()
}

/// A server's secret for one game. With the seats' seeds it fixes every roll.
#[derive(Debug, Clone)]
pub struct ServerSeed(pub [u8; 32]);

impl ServerSeed {
    pub fn parse(text: &str) -> Option<Self> {
        hex::decode(text).ok()?.try_into().ok().map(Self)
    }

    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    pub fn commit(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// The dice of turn `ply`, counted from 0, in rolled order.
    pub fn roll(&self, seeds: &Both<String>, ply: usize) -> Vec<u8> {
        let framed = |seed: &str| [&(seed.len() as u32).to_be_bytes(), seed.as_bytes()].concat();
        let message = [framed(&seeds.white), framed(&seeds.black), (ply as i64).to_be_bytes().into()].concat();
        let bytes = (0u32..).flat_map(|block| hmac(&self.0, &[&message, &block.to_be_bytes()]));
        bytes.filter(|&byte| byte < UNBIASED).map(|byte| byte % 6 + 1).take(3).collect()
    }
}

/// The key is the secret's text, not the bytes that its digits spell.
pub fn signature(secret: &str, timestamp: &str, body: &[u8]) -> String {
    hex::encode(hmac(secret.as_bytes(), &[timestamp.as_bytes(), b".", body]))
}

/// What a webhook answers to the signed handshake, to show that it has the secret.
pub fn activation_proof(secret: &str, body: &[u8]) -> String {
    hex::encode(hmac(secret.as_bytes(), &[b"dicechess-webhook-activate-v2\n", body]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_dice_vectors_hold() {
        let server = ServerSeed(std::array::from_fn(|index| index as u8));
        assert_eq!(server.commit(), "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
        let seeds = Both { white: "white-seed-0123456789".into(), black: "black-seed-9876543210".into() };
        let rolls = [0, 1, 2, 3, 10].map(|ply| server.roll(&seeds, ply));
        assert_eq!(rolls, [[2, 2, 3], [5, 5, 1], [1, 6, 5], [2, 6, 5], [1, 4, 3]]);
        let ids = Both { white: "bot:team:anon:alice".into(), black: "bot:team:house:greedy".into() };
        assert_eq!(server.roll(&ids, 0), [3, 5, 4]);
    }

    #[test]
    fn the_published_proof_vector_holds() {
        let body = br#"{"type":"verification","version":2,"bot":{"team":"acme","name":"greedy"},"setupId":"whs_test","revision":"whrev_test","nonce":"AQIDBAUGBwgJCgsMDQ4PEA"}"#;
        let proof = activation_proof(&"0123456789abcdef".repeat(4), body);
        assert_eq!(proof, "d5cb5c588d0bee2d87a2980061feb30e3e1d22cb6701c01934fdca35408090fa");
    }

    #[test]
    fn the_published_signature_vector_holds() {
        let body = br#"{"type":"verification","nonce":"abc123"}"#;
        let signed = signature(&"0123456789abcdef".repeat(4), "1750000000", body);
        assert_eq!(signed, "5b10461d7d0ea9bdaa51965b4491bada4812b250d25a6cb89068f81b9e6de058");
    }
}
