//! A guest's view of the service, as it goes on the wire.

use std::collections::VecDeque;

use serde::Serialize;

use super::hosted_game::{ChatEntry, HostedGame};
use crate::rules::{Charge, Game, Side};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot<'a> {
    version: u64,
    status: &'static str,
    player: &'a str,
    rules: &'static str,
    power_squares: &'static [u8],
    power_turns: u8,
    upgrade_mode: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<u8>,
    #[serde(flatten)]
    game: Option<GameView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GameView<'a> {
    game: i64,
    side: usize,
    turn: usize,
    ply: usize,
    fen: &'a str,
    charge: Charge,
    clocks: [u128; 2],
    moves: &'a str,
    legal: Vec<&'a str>,
    draw_offer: i8,
    result: u8,
    reason: &'static str,
    chat: &'a VecDeque<ChatEntry>,
    opponent: String,
    opponent_online: bool,
    bot: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot_strength: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot_thinking: Option<bool>,
}

impl<'a> Snapshot<'a> {
    pub fn idle(version: u64, player: &'a str, game: Game) -> Self {
        let (rules, power_squares, power_turns, upgrade_mode): (_, &[u8], _, _) = match game {
            Game::Wizard => ("wizards", &[26, 29, 34, 37], 3, "move"),
            _ => ("classic", &[], 0, "none"),
        };
        let status = "idle";
        Self { version, status, player, rules, power_squares, power_turns, upgrade_mode, minutes: None, game: None }
    }

    pub fn searching(self, minutes: u8) -> Self {
        Self { status: "searching", minutes: Some(minutes), ..self }
    }

    pub fn seated(self, id: i64, hosted: &'a HostedGame, side: Side, opponent_online: bool) -> Self {
        let (referee, bot) = (&hosted.referee, hosted.against_citadel());
        let outcome = referee.outcome();
        let to_move = outcome.is_none() && hosted.turn() == side;
        let game = GameView {
            game: id,
            side: side.index(),
            turn: hosted.turn().index(),
            ply: hosted.ply,
            fen: &hosted.fen,
            charge: referee.rules().charge().unwrap_or_default(),
            clocks: Side::ALL.map(|side| referee.clocks().map_or(0, |clocks| clocks.left(side).as_millis())),
            moves: &hosted.history,
            legal: if to_move { hosted.legal.iter().map(|mv| mv.as_str()).collect() } else { Vec::new() },
            draw_offer: referee.offer().map_or(-1, |side| side as i8),
            result: outcome.map_or(0, |outcome| outcome.winner.map_or(3, |winner| winner as u8 + 1)),
            reason: outcome.map_or("", |outcome| outcome.reason.name()),
            chat: &hosted.chat,
            opponent: hosted.players[(!side).index()].name(),
            opponent_online,
            bot,
            bot_strength: bot.then_some("max"),
            bot_thinking: bot.then(|| hosted.house_to_move()),
        };
        let status = if outcome.is_some() { "finished" } else { "playing" };
        Self { status, minutes: Some(hosted.minutes), game: Some(game), ..self }
    }

    pub fn to_json(&self) -> String {
        let mut json = Vec::with_capacity(1024);
        serde_json::to_writer(&mut json, self).ok().and_then(|()| String::from_utf8(json).ok()).unwrap_or_default()
    }
}
