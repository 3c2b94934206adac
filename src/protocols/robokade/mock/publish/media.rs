//! What the spec states of screenshots and video, read from their headers.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Screenshot,
    Video,
}

impl Kind {
    pub fn check(self, bytes: &[u8]) -> Result<(), String> {
        match self {
            Self::Screenshot => check_screenshot(bytes),
            Self::Video => check_video(bytes).map_err(Into::into),
        }
    }
}

fn check_screenshot(bytes: &[u8]) -> Result<(), String> {
    let size = imagesize::blob_size(bytes).map_err(|_| "it is not a picture")?;
    let (long, short) = (size.width.max(size.height), size.width.min(size.height));
    // 1366x768 is sold as 16:9.
    let wide = (long as f64 / short as f64 - 16.0 / 9.0).abs() < 0.01;
    if wide && long >= 1280 && short >= 720 {
        Ok(())
    } else {
        Err(format!("it is {}x{}; a screenshot is 16:9 or 9:16, and at least 1280x720", size.width, size.height))
    }
}

fn check_video(bytes: &[u8]) -> Result<(), &'static str> {
    let movie = match boxes(bytes).find(|(name, _)| matches!(*name, b"moov" | b"mdat")) {
        Some((b"moov", movie)) => movie,
        Some(_) => return Err("it is not fast start: its index must come before its data"),
        None => return Err("it is not an mp4"),
    };
    let seconds = boxes(movie).find(|(name, _)| *name == b"mvhd").and_then(|(_, header)| seconds(header));
    if !seconds.is_some_and(|seconds| seconds <= 30.0) {
        Err("it is longer than 30 s, or does not say how long it is")
    } else if !movie.windows(4).any(|name| name == b"avc1" || name == b"avc3") {
        Err("it is not H.264")
    } else {
        Ok(())
    }
}

/// The names and contents of a run of ISO base media boxes.
fn boxes(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (head, size) = match number(bytes, 0, 4)? {
            0 => (8, bytes.len()),
            1 => (16, number(bytes, 8, 8)?.try_into().ok()?),
            size => (8, size.try_into().ok()?),
        };
        let found = (bytes.get(4..8)?, bytes.get(head..size)?);
        bytes = bytes.get(size..)?;
        Some(found)
    })
}

fn seconds(movie_header: &[u8]) -> Option<f64> {
    let (scale_at, width) = if *movie_header.first()? == 1 { (20, 8) } else { (12, 4) };
    Some(number(movie_header, scale_at + 4, width)? as f64 / number(movie_header, scale_at, 4)? as f64)
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(bytes.get(at..at + width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boxed(name: &str, content: &[u8]) -> Vec<u8> {
        [&(content.len() as u32 + 8).to_be_bytes(), name.as_bytes(), content].concat()
    }

    fn movie(seconds: u32, codec: &str) -> Vec<u8> {
        let header = [&[0; 12][..], &1000u32.to_be_bytes(), &(seconds * 1000).to_be_bytes()].concat();
        boxed("moov", &[boxed("mvhd", &header), boxed("trak", &boxed(codec, &[]))].concat())
    }

    #[test]
    fn a_video_is_short_h264_and_fast_start() {
        let (start, data) = (boxed("ftyp", b"isom"), boxed("mdat", &[0; 9]));
        let check = |first: &[u8], second: &[u8]| check_video(&[&start, first, second].concat());
        assert_eq!(check(&movie(30, "avc1"), &data), Ok(()));
        assert!(check(&movie(31, "avc1"), &data).unwrap_err().contains("30 s"));
        assert!(check(&movie(5, "hvc1"), &data).unwrap_err().contains("H.264"));
        assert!(check(&data, &movie(5, "avc1")).unwrap_err().contains("fast start"));
    }

    proptest::proptest! {
        #[test]
        fn no_bytes_panic(bytes: Vec<u8>) {
            let _ = (Kind::Screenshot.check(&bytes), Kind::Video.check(&boxed("moov", &bytes)), check_video(&bytes));
        }
    }
}
