//! A file's lines, decoded a block at a time, so that a database of any size needs little memory.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Take};
use std::path::Path;

use crate::input::{InputError, Legacy, decode};

const MAX_FILE: u64 = 1 << 30;
const MAX_LINE: usize = 8 << 20;
/// A UTF-16 file is not cut into blocks.
const MAX_UTF16: usize = 32 << 20;
const BLOCK: u64 = 256 << 10;

pub struct Lines {
    pub legacy: Legacy,
    file: Take<File>,
    /// Read, but not decoded yet.
    bytes: Vec<u8>,
    utf16: bool,
    text: String,
    offset: usize,
    number: usize,
}

fn unreadable(error: io::Error) -> InputError {
    InputError::new(match error.kind() {
        ErrorKind::NotFound => "no such file".into(),
        ErrorKind::IsADirectory => "this is a folder; name the files in it".into(),
        _ => format!("cannot be read: {error}"),
    })
}

fn too_large() -> InputError {
    InputError::new(format!("the file is larger than the limit of {} GiB", MAX_FILE >> 30))
}

impl Lines {
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > MAX_FILE {
            return Err(too_large());
        }
        let (file, bytes, text) = (file.take(MAX_FILE + 1), Vec::new(), String::new());
        let mut lines = Self { legacy: Legacy::Latin1, file, bytes, utf16: false, text, offset: 0, number: 0 };
        lines.read_block()?;
        lines.utf16 = lines.bytes.starts_with(b"\xff\xfe")
            || lines.bytes.starts_with(b"\xfe\xff")
            || lines.bytes.iter().take(2).any(|&byte| byte == 0);
        Ok(lines)
    }

    /// The start of the file, for telling its format. ASCII reads the same in either legacy encoding.
    pub fn preview(&self) -> String {
        let whole = self.bytes.len() < BLOCK as usize;
        decode(&self.bytes[..self.last_line_end().filter(|_| !whole).unwrap_or(self.bytes.len())], Legacy::ShiftJis)
    }

    /// The next line and its number.
    pub fn next(&mut self) -> Result<Option<(usize, &str)>, InputError> {
        if self.offset == self.text.len() {
            self.decode_block()?;
        }
        let Some(line) = self.text[self.offset..].split_inclusive('\n').next() else { return Ok(None) };
        self.offset += line.len();
        self.number += 1;
        Ok(Some((self.number, line.trim_end_matches('\n'))))
    }

    fn decode_block(&mut self) -> Result<(), InputError> {
        let end = loop {
            let searched = self.bytes.len().saturating_sub(1);
            if self.read_block()? == 0 {
                break self.bytes.len();
            }
            if self.bytes[searched..].iter().any(|byte| b"\r\n".contains(byte))
                && let Some(end) = self.last_line_end()
            {
                break end;
            }
            let (what, limit) = if self.utf16 { ("a UTF-16 or binary file", MAX_UTF16) } else { ("a line", MAX_LINE) };
            if self.bytes.len() > limit {
                let cause = format!("{what} is past the limit of {} MiB", limit >> 20);
                return Err(InputError::new(cause).at_line(self.number + 1));
            }
        };
        (self.text, self.offset) = (decode(&self.bytes[..end], self.legacy), 0);
        self.bytes.drain(..end);
        Ok(())
    }

    /// A carriage return at the very end may be half of a CRLF, so it ends no line yet.
    fn last_line_end(&self) -> Option<usize> {
        let bytes = if self.utf16 { &[] } else { self.bytes.strip_suffix(b"\r").unwrap_or(&self.bytes) };
        bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map(|last| last + 1)
    }

    fn read_block(&mut self) -> Result<usize, InputError> {
        let count = self.file.by_ref().take(BLOCK).read_to_end(&mut self.bytes).map_err(unreadable)?;
        if self.file.limit() == 0 { Err(too_large()) } else { Ok(count) }
    }
}
