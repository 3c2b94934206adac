//! What keys and clicks mean.

use cozy_chess::{File, Rank, Square};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};

use super::screen;

pub const HELP: [&str; 2] = [
    "lift or place: click, type a square such as e2, or use the arrows and space",
    "r pieces home   p power   w Wi-Fi   s save as a scenario   q quit",
];

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Toggle(Square),
    SetUp,
    Power,
    Wifi,
    Save,
    Quit,
}

pub struct Keys {
    pub cursor: Square,
}

impl Default for Keys {
    fn default() -> Self {
        Self { cursor: Square::D5 }
    }
}

impl Keys {
    pub fn read(&mut self, event: &Event) -> Option<Command> {
        match event {
            Event::Key(key) if !key.is_release() => self.read_key(key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                self.toggle(screen::square_at(mouse.column.into(), mouse.row.into())?)
            }
            _ => None,
        }
    }

    fn read_key(&mut self, key: &KeyEvent) -> Option<Command> {
        match key.code {
            KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                matches!(letter, 'c' | 'd').then_some(Command::Quit)
            }
            KeyCode::Char(letter) => self.read_letter(letter.to_ascii_lowercase()),
            KeyCode::Enter => self.toggle(self.cursor),
            KeyCode::Esc => Some(Command::Quit),
            KeyCode::Left => self.go(self.cursor.try_offset(-1, 0)?),
            KeyCode::Right => self.go(self.cursor.try_offset(1, 0)?),
            KeyCode::Up => self.go(self.cursor.try_offset(0, 1)?),
            KeyCode::Down => self.go(self.cursor.try_offset(0, -1)?),
            _ => None,
        }
    }

    fn read_letter(&mut self, letter: char) -> Option<Command> {
        match letter {
            'a'..='h' => self.go(Square::new(File::try_from(letter).ok()?, self.cursor.rank())),
            '1'..='8' => self.toggle(Square::new(self.cursor.file(), Rank::try_from(letter).ok()?)),
            ' ' => self.toggle(self.cursor),
            'r' => Some(Command::SetUp),
            'p' => Some(Command::Power),
            'w' => Some(Command::Wifi),
            's' => Some(Command::Save),
            'q' => Some(Command::Quit),
            _ => None,
        }
    }

    fn go(&mut self, square: Square) -> Option<Command> {
        self.cursor = square;
        None
    }

    fn toggle(&mut self, square: Square) -> Option<Command> {
        self.cursor = square;
        Some(Command::Toggle(square))
    }
}
