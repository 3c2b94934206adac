//! A file's lines, decoded a block at a time, so that a database of any size needs little memory.

use std::fs::File;
use std::io::{self, Read, Take};
use std::path::Path;

use crate::input::{InputError, Legacy, decode};

const MAX_FILE: u64 = 1 << 30;
const MAX_LINE: usize = 8 << 20;
/// A UTF-16 file is not cut into blocks.
const MAX_UTF16: usize = 32 << 20;
const BLOCK: u64 = 256 << 10;
/// The path that stands for standard input.
pub const STDIN: &str = "-";

pub struct Lines {
    pub legacy: Legacy,
    file: Take<Box<dyn Read>>,
    /// Read, but not decoded yet.
    bytes: Vec<u8>,
    utf16: bool,
    text: String,
    offset: usize,
    number: usize,
}

fn too_large() -> InputError {
    InputError::new(format!("the file is larger than the limit of {} GiB", MAX_FILE >> 30))
}

impl Lines {
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let file: Box<dyn Read> = if path == Path::new(STDIN) {
            Box::new(io::stdin())
        } else {
            let file = File::open(path).map_err(InputError::unreadable)?;
            if file.metadata().map_err(InputError::unreadable)?.len() > MAX_FILE {
                return Err(too_large());
            }
            Box::new(file)
        };
        let (file, bytes, text) = (file.take(MAX_FILE + 1), Vec::new(), String::new());
        let mut lines = Self { legacy: Legacy::Latin1, file, bytes, utf16: false, text, offset: 0, number: 0 };
        lines.read_block()?;
        lines.utf16 = lines.bytes.starts_with(b"\xff\xfe")
            || lines.bytes.starts_with(b"\xfe\xff")
            || lines.bytes.iter().take(2).any(|&byte| byte == 0);
        Ok(lines)
    }

    /// The first block, until a line has been read.
    pub fn first_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The start of the file, for telling its format. ASCII reads the same in every legacy encoding.
    pub fn preview(&self) -> String {
        let whole = self.bytes.len() < BLOCK as usize;
        decode(&self.bytes[..self.last_line_end(0).filter(|_| !whole).unwrap_or(self.bytes.len())], Legacy::ShiftJis)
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
        let mut searched = 0;
        let end = loop {
            if let Some(end) = self.last_line_end(searched) {
                break end;
            }
            searched = self.bytes.len().saturating_sub(1);
            let (what, limit) = if self.utf16 { ("a UTF-16 or binary file", MAX_UTF16) } else { ("a line", MAX_LINE) };
            if self.bytes.len() > limit {
                let cause = format!("{what} is past the limit of {} MiB", limit >> 20);
                return Err(InputError::new(cause).at_line(self.number + 1));
            }
            if self.read_block()? == 0 {
                break self.bytes.len();
            }
        };
        (self.text, self.offset) = (decode(&self.bytes[..end], self.legacy), 0);
        self.bytes.drain(..end);
        Ok(())
    }

    /// Where the last whole line ends, if that is past `start`. A carriage return at the very end may
    /// be half of a CRLF, so it ends no line yet.
    fn last_line_end(&self, start: usize) -> Option<usize> {
        if self.utf16 {
            return None;
        }
        let bytes = &self.bytes[start..];
        let last = bytes.strip_suffix(b"\r").unwrap_or(bytes).iter().rposition(|byte| matches!(byte, b'\r' | b'\n'))?;
        Some(start + last + 1)
    }

    fn read_block(&mut self) -> Result<usize, InputError> {
        let count = self.file.by_ref().take(BLOCK).read_to_end(&mut self.bytes).map_err(InputError::unreadable)?;
        if self.file.limit() == 0 { Err(too_large()) } else { Ok(count) }
    }
}
