//! From an LED's four channels to the colour that a person would call it, at any brightness.

use crate::board::device::Rgbw;
use crate::scenario::board::Colour;

/// Below this saturation, in per cent, a light is a warm or a cold white.
const TINTED: i32 = 45;
/// Pale pink is paler than any other colour.
const PALE_PINK: i32 = 20;
/// Red with this little saturation has so much white in it that it is pink.
const WASHED_OUT: i32 = 55;

/// `None` is off.
pub fn classify(led: Rgbw) -> Option<Colour> {
    let [r, g, b] = [led.r, led.g, led.b].map(|channel| i32::from(channel) + i32::from(led.w));
    let brightest = r.max(g).max(b);
    let spread = brightest - r.min(g).min(b);
    if spread == 0 {
        return (brightest > 0).then_some(Colour::White);
    }
    let saturation = 100 * spread / brightest;
    let hue = if brightest == r {
        (360 + 60 * (g - b) / spread) % 360
    } else if brightest == g {
        120 + 60 * (b - r) / spread
    } else {
        240 + 60 * (r - g) / spread
    };
    Some(match hue {
        300..355 if (PALE_PINK..TINTED).contains(&saturation) => Colour::Pink,
        _ if saturation < TINTED => Colour::White,
        ..17 | 345.. if saturation < WASHED_OUT => Colour::Pink,
        ..17 | 345.. => Colour::Red,
        17..42 => Colour::Amber,
        42..75 => Colour::Gold,
        75..165 => Colour::Green,
        190..265 => Colour::Blue,
        285..345 => Colour::Pink,
        _ => Colour::Other,
    })
}

pub fn brightness(led: Rgbw) -> u16 {
    [led.r, led.g, led.b, led.w].into_iter().map(u16::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shades_keep_their_class_at_any_brightness() {
        let shades: [(Colour, &[[u8; 4]]); 8] = [
            (Colour::White, &[[0, 0, 0, 50], [255, 255, 255, 0], [255, 220, 180, 0], [200, 220, 255, 0]]),
            (Colour::Red, &[[180, 0, 0, 0], [255, 0, 0, 100], [220, 20, 40, 0], [255, 40, 0, 0]]),
            (Colour::Green, &[[0, 255, 0, 0], [50, 205, 50, 0], [0, 220, 60, 0]]),
            (Colour::Blue, &[[0, 0, 200, 0], [30, 144, 255, 0], [0, 0, 255, 60]]),
            (Colour::Pink, &[[200, 0, 100, 0], [255, 105, 180, 0], [255, 192, 213, 0], [255, 0, 255, 0]]),
            (Colour::Gold, &[[255, 215, 0, 50], [255, 255, 0, 0]]),
            (Colour::Amber, &[[255, 120, 0, 0], [255, 165, 0, 0]]),
            (Colour::Other, &[[0, 255, 255, 0]]),
        ];
        for (colour, shades) in shades {
            for (shade, scale) in shades.iter().flat_map(|shade| [256, 101, 30].map(|scale| (shade, scale))) {
                let [r, g, b, w] = shade.map(|channel| ((u16::from(channel) * scale) >> 8) as u8);
                assert_eq!(classify(Rgbw::new(r, g, b, w)), Some(colour), "{shade:?} at {scale}");
            }
        }
        assert_eq!(classify(Rgbw::OFF), None);
    }
}
