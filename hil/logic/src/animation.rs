//! Moving pictures. None of them holds the firmware up: the sensors are read all the while.

use arrayvec::ArrayVec;

use crate::chess::Side;
use crate::light::{AMBER, BLUE, GOLD, GREEN, Picture, RED, VIOLET, WHITE};
use crate::{Millis, Rgbw};

/// Every animation moves on in beats of this length.
const BEAT: Millis = 100;

/// Rings about the centre, from the inside out.
const RINGS: [u64; 4] = [0x0000_0018_1800_0000, 0x0000_3c24_243c_0000, 0x007e_4242_4242_7e00, 0xff81_8181_8181_81ff];

#[derive(Debug, Clone, Copy)]
pub enum Animation {
    Blink {
        squares: u64,
        colour: Rgbw,
        times: usize,
    },
    /// A blink that is shown once, for a little longer.
    Flash {
        squares: u64,
        colour: Rgbw,
    },
    Rainbow,
    Fireworks,
}

impl Animation {
    pub fn whole_board(colour: Rgbw, times: usize) -> Self {
        Self::Blink { squares: u64::MAX, colour, times }
    }

    /// `None` once it is over.
    fn picture(self, beat: usize) -> Option<Picture> {
        let lit_if = |lit: bool, squares, colour| Picture::of(if lit { squares } else { 0 }, colour);
        match self {
            Self::Blink { squares, colour, times } => {
                (beat < 2 * times).then(|| lit_if(beat.is_multiple_of(2), squares, colour))
            }
            Self::Flash { squares, colour } => (beat < 3).then(|| lit_if(beat < 2, squares, colour)),
            Self::Rainbow => (beat < 8).then(|| {
                let colours = [VIOLET, BLUE, GREEN, GOLD, AMBER, RED].into_iter().cycle().skip(beat);
                let rings = RINGS.into_iter().take(beat + 1).zip(colours);
                rings.fold(Picture::default(), |picture, (ring, colour)| picture.and(ring, colour))
            }),
            Self::Fireworks => (beat < 8).then(|| burst(beat)),
        }
    }
}

fn burst(beat: usize) -> Picture {
    Picture::of(RINGS[beat % 4], [WHITE, GOLD][beat / 4 % 2])
}

fn beats(time: Millis) -> usize {
    (time / BEAT) as usize
}

/// Fireworks without an end.
pub fn celebration(now: Millis) -> Picture {
    burst(beats(now))
}

/// Whether something that blinks until further notice is lit.
pub fn beacon(now: Millis) -> bool {
    beats(now) % 6 < 3
}

/// A side's back rank, swelling and fading.
pub fn breathing(side: Side, colour: Rgbw, now: Millis) -> Picture {
    const PERCENT: [u8; 10] = [20, 30, 45, 60, 75, 85, 75, 60, 45, 30];
    Picture::of(0xff << (8 * side.back_rank()), colour.dimmed(PERCENT[beats(now) / 2 % PERCENT.len()]))
}

/// Animations that play one after another, in front of whatever else the board shows.
#[derive(Debug, Default)]
pub struct Playlist {
    queue: ArrayVec<Animation, 4>,
    started: Option<Millis>,
}

impl Playlist {
    /// If it is full, the oldest makes room.
    pub fn push(&mut self, animation: Animation) {
        if self.queue.is_full() {
            self.skip();
        }
        self.queue.push(animation);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn picture(&mut self, now: Millis) -> Option<Picture> {
        loop {
            let playing = self.queue.first()?;
            match playing.picture(beats(now - *self.started.get_or_insert(now))) {
                None => self.skip(),
                picture => return picture,
            }
        }
    }

    fn skip(&mut self) {
        self.queue.pop_at(0);
        self.started = None;
    }
}
