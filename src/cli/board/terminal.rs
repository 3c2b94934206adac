//! The terminal in raw mode, which is put back as it was however the program ends.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::input::InputError;

/// Assumed of a terminal that does not tell its size.
const USUAL_SIZE: (u16, u16) = (80, 24);

pub struct Terminal {
    shown: Vec<String>,
    has_colour: bool,
}

impl Terminal {
    pub fn check() -> Result<(), InputError> {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            return Ok(());
        }
        Err(InputError::new("`board` needs a terminal").hint(
            "to work the board from a script, write a scenario and use `touchmove run FILE --on board`".to_owned(),
        ))
    }

    pub fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let opened = Self { shown: Vec::new(), has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never };
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide, EnableMouseCapture)?;
        Ok(opened)
    }

    /// The next key, click or change of size, if there is one in time.
    pub fn event(&mut self, within: Duration) -> io::Result<Option<Event>> {
        let event = event::poll(within)?.then(event::read).transpose()?;
        if let Some(Event::Resize(..)) = event {
            self.shown.clear();
        }
        Ok(event)
    }

    /// Sends the rows that have changed, of a picture made for the terminal's columns and rows.
    pub fn draw(&mut self, picture: impl FnOnce((usize, usize)) -> Vec<String>) -> io::Result<()> {
        let size = terminal::window_size().map(|size| (size.columns, size.rows));
        let (columns, rows) = size.ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or(USUAL_SIZE);
        let picture = picture((columns.into(), rows.into()));
        let mut bytes = Vec::new();
        if self.shown.len() != picture.len() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (row, text) in (0..).zip(&picture).filter(|&(row, text)| self.shown.get(usize::from(row)) != Some(text)) {
            let text = if self.has_colour { text.clone() } else { anstream::adapter::strip_str(text).to_string() };
            queue!(bytes, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(text))?;
        }
        self.shown = picture;
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // These fail only when the terminal is gone.
        let _ = execute!(io::stdout(), DisableMouseCapture, Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
