//! The stages from power-on to a game, and back to the menu.

use crate::animation::{Animation, Playlist};
use crate::chess::{HOME, Position};
use crate::engine::Level;
use crate::game::{Game, Mode};
use crate::io::{Io, say};
use crate::light::{BLUE, DIM_WHITE, Picture, RED, WHITE};
use crate::menu::{self, Choice};
use crate::sensors::Sensors;
use crate::store::Store;
use crate::wifi::Joining;
use crate::{Hardware, Millis, boot};

/// The time from one tick to the next.
pub const SCAN_PERIOD: Millis = 20;

/// The whole firmware.
#[derive(Debug, Default)]
pub struct Firmware {
    stage: Stage,
    sensors: Sensors,
    playlist: Playlist,
    store: Store,
    wifi_failed: bool,
    shown: Option<Picture>,
}

#[derive(Debug, Default)]
enum Stage {
    #[default]
    Booting,
    /// Waits for the 32 pieces before it offers the menu.
    Welcome,
    Menu,
    ComingSoon,
    SensorTest,
    ChoosingLevel,
    /// Waits for the piece to leave the button.
    LevelChosen(&'static Level),
    /// Then it resumes the saved position, if there is one.
    Joining(Joining, Mode, Option<Position>),
    SettingUp(Mode),
    Playing(Game),
}

impl Firmware {
    /// The state at power-on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes one raw scan of the sensors, acts on it, and returns the time of the next tick.
    pub fn tick(&mut self, now: Millis, scan: u64, hardware: &mut dyn Hardware) -> Millis {
        let Self { stage, sensors, playlist, store, wifi_failed, shown } = self;
        sensors.take(scan);
        if let Some(next) = stage.advance(wifi_failed, &mut Io { now, sensors, playlist, store, hardware }) {
            *stage = next;
        }
        let picture = playlist.picture(now).unwrap_or_else(|| stage.picture(now, sensors));
        if shown.as_ref() != Some(&picture) {
            let frame = picture.frame();
            if shown.replace(picture).is_none_or(|old| old.frame() != frame) {
                hardware.show(&frame);
            }
        }
        now + SCAN_PERIOD
    }
}

impl Stage {
    /// The next stage, if this one is over.
    fn advance(&mut self, wifi_failed: &mut bool, io: &mut Io) -> Option<Self> {
        let resting = io.sensors.resting;
        let all_home = resting & HOME == HOME;
        match self {
            Self::Booting => (io.now > Sensors::WARM_UP_SCANS * SCAN_PERIOD).then(|| Self::booted(io)),
            Self::Welcome => all_home.then(|| Self::menu(io)),
            Self::Menu => menu::chosen_mode(io).map(|choice| Self::chosen(choice, *wifi_failed, io)),
            Self::ComingSoon => (!menu::COMING_SOON.is_in(resting)).then_some(Self::Menu),
            Self::SensorTest => None,
            Self::ChoosingLevel => menu::chosen_level(io).map(Self::LevelChosen),
            Self::LevelChosen(level) => (!level.button.is_in(resting)).then(|| Self::joining(level, None, io)),
            Self::Joining(joining, mode, saved) => {
                *wifi_failed = !joining.poll(io)?;
                Some(match saved.take() {
                    _ if *wifi_failed => Self::Welcome,
                    Some(position) => Self::Playing(Game::resume(*mode, position, io)),
                    None => Self::SettingUp(*mode),
                })
            }
            Self::SettingUp(mode) => all_home.then(|| Self::Playing(Game::start(*mode, io))),
            Self::Playing(game) => {
                game.advance(io);
                game.is_reset(io).then(|| {
                    say!(io, "Reset gesture: back to the menu");
                    io.playlist.clear();
                    Self::menu(io)
                })
            }
        }
    }

    fn booted(io: &mut Io) -> Self {
        boot::start_up(io);
        // Before the first move, a power cycle is the way out of a wrongly chosen mode. Such a game
        // is resumed only if the pieces show that the power went while its first move was being saved.
        let resting = io.sensors.resting;
        let first_move_made = resting != HOME && resting.count_ones() == HOME.count_ones();
        match io.store.load(io.hardware).filter(|(_, position)| first_move_made || *position != Position::initial()) {
            Some((Mode::Bot(level), position)) => Self::joining(level, Some(position), io),
            Some((mode, position)) => Self::Playing(Game::resume(mode, position, io)),
            None => Self::Welcome,
        }
    }

    fn menu(io: &mut Io) -> Self {
        io.store.clear(io.hardware);
        io.playlist.push(Animation::Rainbow);
        Self::Menu
    }

    fn chosen(choice: Choice, wifi_failed: bool, io: &mut Io) -> Self {
        let (line, stage) = match choice {
            Choice::Bot if wifi_failed => {
                io.playlist.clear();
                Joining::refuse(io);
                return Self::Menu;
            }
            Choice::Bot => ("=== Starting Chess Bot Mode ===", Self::ChoosingLevel),
            Choice::TwoPlayers => ("Human vs Human selected", Self::SettingUp(Mode::TwoPlayers)),
            Choice::ComingSoon => ("This mode is coming soon. Lift the piece to go back.", Self::ComingSoon),
            Choice::SensorTest => ("Sensor Test: switch the board off to leave it", Self::SensorTest),
        };
        say!(io, "{line}");
        stage
    }

    fn joining(level: &'static Level, saved: Option<Position>, io: &mut Io) -> Self {
        say!(io, "Bot Difficulty: {} (Depth {})", level.name, level.depth);
        Self::Joining(Joining::start(io), Mode::Bot(level), saved)
    }

    fn picture(&self, now: Millis, sensors: &Sensors) -> Picture {
        let empty_home = HOME & !sensors.present;
        match self {
            Self::Booting | Self::ComingSoon | Self::LevelChosen(_) => Picture::default(),
            Self::Welcome => Picture::of(empty_home, RED).and(empty_home & 0xffff, WHITE),
            Self::Menu => menu::modes(),
            Self::SensorTest => Picture::of(sensors.present, BLUE),
            Self::ChoosingLevel => menu::levels(),
            Self::Joining(..) => Joining::picture(now),
            Self::SettingUp(_) => Picture::of(HOME & sensors.present, DIM_WHITE),
            Self::Playing(game) => game.picture(now),
        }
    }
}
