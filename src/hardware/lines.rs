//! Serial output, cut into lines.

/// A longer line is broken here.
const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub struct Lines(Vec<u8>);

impl Lines {
    /// Gives the line that this byte ends, without its ending.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        // A reset can put a break on the line, which reads as a zero byte.
        if byte != 0 {
            self.0.push(byte);
        }
        let line = (byte == b'\n' || self.0.len() >= LONGEST_LINE).then(|| std::mem::take(&mut self.0))?;
        Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).into())
    }
}
