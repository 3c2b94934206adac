//! Everything that a board has shown lately, and what a person would make of its lights over time.

use std::time::Duration;

use cozy_chess::{BitBoard, Rank, Square};

use super::colour::{brightness, classify};
use crate::board::device::{Event, EventKind, Frame, Rgbw};
use crate::scenario::board::{Colour, Picture};

/// Nobody sees a light or a gap this short. Firmware that clears before it draws makes many.
const GLIMPSE: Duration = Duration::from_millis(12);
/// How many frames, lines and network events are remembered, at least.
const MEMORY: usize = 4096;

/// A point in the record.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moment {
    pub at: Duration,
    number: u64,
}

/// One frame, as seen.
#[derive(Debug, Clone, Copy, Default)]
pub struct Shot {
    pub at: Duration,
    pub picture: Picture,
    /// The lit squares, less an evenly lit back rank, which signals may be drawn over.
    pub foreground: BitBoard,
    /// The brightness of that rank.
    glow: u16,
}

impl Shot {
    fn of(at: Duration, frame: &Frame) -> Self {
        let mut picture = Picture::default();
        let mut last = (Rgbw::OFF, None);
        for (square, &led) in Square::ALL.into_iter().zip(frame).filter(|(_, led)| **led != Rgbw::OFF) {
            if led != last.0 {
                last = (led, classify(led));
            }
            if let Some(colour) = last.1 {
                picture.light(square.bitboard(), colour);
            }
        }
        let mut shot = Self { at, picture, foreground: picture.lit(), glow: 0 };
        for rank in [Rank::First, Rank::Eighth] {
            let leds = &frame[rank as usize * 8..][..8];
            let usual = if leds[0] == leds[1] { leds[0] } else { leds[2] };
            let even: BitBoard = rank.bitboard().iter().filter(|&square| frame[square as usize] == usual).collect();
            if usual != Rgbw::OFF && even.len() >= 7 {
                shot.foreground -= even;
                shot.glow = brightness(usual);
            }
        }
        shot
    }

    pub fn is_dark(&self) -> bool {
        self.picture.lit().is_empty()
    }

    /// Whether `square` is pointed out in `colour`, and not just swept by a ring or a wave.
    pub fn singles_out(&self, square: Square, colour: Colour) -> bool {
        let alike = self.picture.showing(colour) & self.foreground;
        alike.has(square) && alike.len() <= 3
    }
}

/// Entries in the order in which they happened, numbered across the whole record.
#[derive(Debug)]
struct Track<T>(Vec<(u64, T)>);

impl<T> Track<T> {
    fn push(&mut self, number: u64, entry: T) {
        if self.0.len() >= 2 * MEMORY {
            self.0.drain(..MEMORY);
        }
        self.0.push((number, entry));
    }

    fn since(&self, moment: Moment) -> &[(u64, T)] {
        &self.0[self.0.partition_point(|entry| entry.0 < moment.number)..]
    }
}

#[derive(Debug)]
pub struct Record {
    now: Moment,
    shots: Track<Shot>,
    lines: Track<(Duration, String)>,
    network: Track<Event>,
}

impl Default for Record {
    fn default() -> Self {
        let dark = Track(vec![(0, Shot::default())]);
        let now = Moment { number: 1, ..Moment::default() };
        Self { now, shots: dark, lines: Track(Vec::new()), network: Track(Vec::new()) }
    }
}

impl Record {
    pub fn add(&mut self, event: Event) {
        let number = self.now.number;
        self.now.number += 1;
        match event.kind {
            EventKind::Frame(frame) => {
                if self.ends_in_a_dark_glimpse(event.at) {
                    self.shots.0.pop();
                }
                self.shots.push(number, Shot::of(event.at, &frame));
            }
            EventKind::Serial(line) => self.lines.push(number, (event.at, line)),
            _ => self.network.push(number, event),
        }
    }

    /// Forgets the frames and lines since `moment`, but for the frame that stands now.
    pub fn forget_since(&mut self, moment: Moment) {
        let first = self.shots.0.len() - self.shots.since(moment).len();
        let standing = self.shots.0.len() - 1 - usize::from(self.ends_in_a_dark_glimpse(self.now.at));
        self.shots.0.drain(first..standing.max(first));
        self.lines.0.truncate(self.lines.0.len() - self.lines.since(moment).len());
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.now.at = now;
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn has_grown(&self, since: Moment) -> bool {
        self.now.number > since.number
    }

    fn ends_in_a_dark_glimpse(&self, now: Duration) -> bool {
        matches!(&self.shots.0[..], [_, .., (_, last)] if last.is_dark() && now.saturating_sub(last.at) < GLIMPSE)
    }

    /// The frames, newest first, less a dark one that may yet prove to be a glimpse.
    fn backwards(&self) -> impl Iterator<Item = &Shot> {
        self.shots.0.iter().rev().skip(self.ends_in_a_dark_glimpse(self.now.at).into()).map(|entry| &entry.1)
    }

    pub fn shot(&self) -> Shot {
        self.backwards().next().copied().unwrap_or_default()
    }

    pub fn picture(&self) -> Picture {
        self.shot().picture
    }

    /// Whether every frame of the last `time` has been `so`.
    pub fn has_been(&self, time: Duration, so: impl Fn(&Shot) -> bool) -> bool {
        self.backwards().take_while(|shot| so(shot)).any(|shot| shot.at + time <= self.now.at)
    }

    /// Whether the same squares have shown the same colours for `time`.
    pub fn is_still(&self, time: Duration) -> bool {
        let picture = self.picture();
        self.has_been(time, |shot| shot.picture == picture)
    }

    /// Whether frames that were drawn after `moment` have made room for later ones.
    pub fn has_lost_frames_since(&self, moment: Moment) -> bool {
        self.shots.0.first().is_some_and(|(number, _)| *number > moment.number)
    }

    /// The frames drawn after `moment`.
    pub fn since(&self, moment: Moment) -> Clip<'_> {
        Clip { shots: self.shots.since(moment), end: self.now.at }
    }

    pub fn timed_lines(&self, since: Moment) -> impl Iterator<Item = (Duration, &str)> {
        self.lines.since(since).iter().map(|(_, (at, line))| (*at, line.as_str()))
    }

    pub fn lines(&self, since: Moment) -> impl Iterator<Item = &str> {
        self.timed_lines(since).map(|(_, line)| line)
    }

    /// The moment after the first line that holds `text`.
    pub fn after_line(&self, since: Moment, text: &str) -> Option<Moment> {
        let (number, (at, _)) = self.lines.since(since).iter().find(|(_, (_, line))| line.contains(text))?;
        Some(Moment { at: *at, number: number + 1 })
    }

    pub fn network(&self, since: Moment) -> impl Iterator<Item = &Event> {
        self.network.since(since).iter().map(|entry| &entry.1)
    }
}

/// A stretch of frames.
#[derive(Debug, Clone, Copy)]
pub struct Clip<'a> {
    shots: &'a [(u64, Shot)],
    end: Duration,
}

impl<'a> Clip<'a> {
    pub fn shots(self) -> impl DoubleEndedIterator<Item = &'a Shot> {
        self.shots.iter().map(|entry| &entry.1)
    }

    /// Each frame, and when the next replaced it.
    fn spans(self) -> impl Iterator<Item = (&'a Shot, Duration)> {
        self.shots().zip(self.shots().skip(1).map(|next| next.at).chain([self.end]))
    }

    /// How often the lights were `so` for long enough to be seen, and whether they still are.
    fn stretches(self, so: impl Fn(&Shot) -> bool) -> (usize, bool) {
        let (mut count, mut began, mut ended, mut counted) = (0, Duration::ZERO, None, false);
        for (shot, until) in self.spans().filter(|(shot, _)| so(shot)) {
            if ended.is_none_or(|ended| shot.at >= ended + GLIMPSE) {
                (began, counted) = (shot.at, false);
            }
            ended = Some(until);
            if !counted && until >= began + GLIMPSE {
                (count, counted) = (count + 1, true);
            }
        }
        (count, counted && ended.is_some_and(|ended| self.end < ended + GLIMPSE))
    }

    pub fn shows(self, so: impl Fn(&Shot) -> bool) -> bool {
        self.stretches(so).0 > 0
    }

    /// How often the lights became `so` and then ceased to be.
    pub fn flashes(self, so: impl Fn(&Shot) -> bool) -> usize {
        let (count, ongoing) = self.stretches(so);
        count - usize::from(ongoing)
    }

    /// The frame that best shows what became of `squares`: the longest in which one of them was lit.
    pub fn best_view_of(self, squares: BitBoard) -> Picture {
        let rank = |(shot, until): &(&Shot, Duration)| {
            (!shot.foreground.is_disjoint(squares), !shot.is_dark(), until.saturating_sub(shot.at))
        };
        self.spans().max_by_key(rank).map(|(shot, _)| shot.picture).unwrap_or_default()
    }

    /// Whether `rank` alone, in `colour`, both brightens and dims, by way of levels in between.
    pub fn breathes(self, rank: Rank, colour: Colour) -> bool {
        let lit = Picture::of(rank, colour);
        let mut levels: Vec<u16> =
            self.shots().filter(|shot| lit.matches(&shot.picture)).map(|shot| shot.glow).collect();
        let (rises, falls) = (!levels.is_sorted_by(|a, b| a >= b), !levels.is_sorted());
        levels.sort_unstable();
        levels.dedup();
        rises && falls && levels.len() >= 3
    }

    /// Whether light plays over much of the board, in more shapes than any signal has.
    pub fn has_fireworks(self) -> bool {
        // A line, the whole board and the set-up guidance are signals of their own.
        let is_spray = |shape: &BitBoard| {
            let in_line =
                |first: Square| shape.is_subset(first.rank().bitboard()) || shape.is_subset(first.file().bitboard());
            (4..64).contains(&shape.len()) && !shape.is_subset(super::HOME) && !shape.next_square().is_some_and(in_line)
        };
        let mut shapes: Vec<u64> =
            self.shots().map(|shot| shot.picture.lit()).filter(is_spray).map(|shape| shape.0).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes.len() >= 4 && shapes.iter().fold(0, |swept, shape| swept | shape).count_ones() >= 24
    }

    /// Whether three hues or more play on the middle ranks, beyond the two squares of the menu.
    pub fn has_rainbow(self) -> bool {
        let bursts = self.shots().filter(|shot| shot.picture.lit().len() > 2);
        let hues = bursts.flat_map(|shot| shot.picture.within(!super::HOME).colours().collect::<Vec<_>>());
        hues.filter(|&hue| hue != Colour::White).fold(0_u16, |seen, hue| seen | 1 << hue as u16).count_ones() >= 3
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Rgbw = Rgbw::new(90, 0, 0, 0);

    /// Frames, each of some squares in one light, shown for so many milliseconds.
    fn recorded(frames: &[(BitBoard, Rgbw, u64)]) -> Record {
        let mut record = Record::default();
        for &(squares, light, millis) in frames {
            let (at, frame) =
                (record.now.at, Square::ALL.map(|square| if squares.has(square) { light } else { Rgbw::OFF }));
            record.add(Event { at, kind: EventKind::Frame(frame) });
            record.advance_to(at + Duration::from_millis(millis));
        }
        record
    }

    fn king_flashes(frames: &[(BitBoard, Rgbw, u64)]) -> usize {
        recorded(frames).since(Moment::default()).flashes(|shot| shot.singles_out(Square::E8, Colour::Red))
    }

    #[test]
    fn a_redraw_is_not_a_blink() {
        let (king, dark) = (Square::E8.bitboard(), BitBoard::EMPTY);
        assert_eq!(king_flashes(&[(king, RED, 100), (dark, RED, 3), (king, RED, 100), (dark, RED, 100)]), 1);
        assert_eq!(king_flashes(&[(king, RED, 30), (dark, RED, 30), (king, RED, 900), (dark, RED, 900)]), 2);
        assert!(recorded(&[(king, RED, 100), (dark, RED, 3), (king, RED, 100), (dark, RED, 3)]).is_still(GLIMPSE * 16));
    }

    #[test]
    fn a_light_or_a_gap_is_seen_from_12_ms_on() {
        let (king, dark) = (Square::E8.bitboard(), BitBoard::EMPTY);
        for (millis, seen) in [(11, 0), (12, 1)] {
            assert_eq!(king_flashes(&[(king, RED, millis), (dark, RED, 100)]), seen);
            assert_eq!(king_flashes(&[(king, RED, 100), (dark, RED, millis)]), seen);
            assert_eq!(king_flashes(&[(king, RED, 100), (dark, RED, millis), (king, RED, 100)]), seen);
        }
    }

    #[test]
    fn a_ring_a_back_rank_and_a_steady_light_are_not_blinks() {
        let (king, dark) = (Square::E8.bitboard(), BitBoard::EMPTY);
        let ring = BitBoard::CORNERS | king;
        assert_eq!(
            king_flashes(&[(ring, RED, 150), (Rank::Eighth.bitboard(), RED, 150), (dark, RED, 150), (king, RED, 999)]),
            0
        );
    }

    #[test]
    fn fireworks_are_four_sprays_or_more_that_sweep_24_squares() {
        let are_fireworks = |shapes: &[u64]| {
            let frames: Vec<_> = shapes.iter().map(|&shape| (BitBoard(shape), RED, 100)).collect();
            recorded(&frames).since(Moment::default()).has_fireworks()
        };
        // Blocks of two files by three ranks, side by side.
        let [a, b, c, d] = [0, 2, 4, 6].map(|file| 0x03_0303_0000 << file);
        assert!(are_fireworks(&[a, b, c, d]));
        assert!(!are_fireworks(&[a, b, c, d & (d - 1)]), "23 squares");
        assert!(!are_fireworks(&[a, b, c | d, a]), "three shapes");
        assert!(are_fireworks(&[a, b, c | d, 0x0303_0000]));
        let (rank, file) = (Rank::Fourth.bitboard().0, cozy_chess::File::C.bitboard().0);
        for signal in [0x0103_0000, rank, file, u64::MAX, crate::board::judge::HOME.0] {
            assert!(!are_fireworks(&[a, b, c | d, signal]), "{signal:x}");
        }
    }

    #[test]
    fn a_rainbow_is_three_hues_on_the_middle_ranks() {
        let is_rainbow = |squares: u64, lights: &[Rgbw]| {
            let frames: Vec<_> = lights.iter().map(|&light| (BitBoard(squares), light, 100)).collect();
            recorded(&frames).since(Moment::default()).has_rainbow()
        };
        let (green, blue, white) = (Rgbw::new(0, 90, 0, 0), Rgbw::new(0, 0, 90, 0), Rgbw::new(0, 0, 0, 90));
        assert!(is_rainbow(0b111 << 24, &[RED, green, blue]));
        assert!(!is_rainbow(0b111 << 24, &[RED, green, white, RED]));
        assert!(!is_rainbow(0b11 << 24, &[RED, green, blue]) && !is_rainbow(0b111, &[RED, green, blue]));
    }

    #[test]
    fn breathing_goes_up_and_down() {
        let breathes = |levels: &[u8]| {
            let frames: Vec<_> = levels.iter().map(|&w| (Rank::First.bitboard(), Rgbw::new(0, 0, 0, w), 200)).collect();
            recorded(&frames).since(Moment::default()).breathes(Rank::First, Colour::White)
        };
        assert!(breathes(&[2, 3, 4, 3]));
        assert!(!breathes(&[10, 20, 30, 40]) && !breathes(&[10, 90, 10, 90]) && !breathes(&[50]));
    }
}
