//! The Arduino shim, which the binary carries and unpacks for each build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};

static SHIM: Dir = include_dir!("$CARGO_MANIFEST_DIR/hil/shim");

/// The main headers of the libraries that the shim stands in for.
pub const LIBRARIES: [&str; 3] = ["Adafruit_NeoPixel.h", "WiFiNINA.h", "EEPROM.h"];

/// Each of the shim's larger headers, and the other names by which sketches ask for parts of it.
const ALIASES: [(&str, &str); 3] = [
    ("Arduino.h", "arduino.h Print.h Printable.h HardwareSerial.h SPI.h Wire.h avr/pgmspace.h avr/dtostrf.h"),
    (
        "WiFiNINA.h",
        "WiFi.h WiFiClient.h WiFiSSLClient.h WiFiClientSecure.h WiFiServer.h WiFiUdp.h IPAddress.h Client.h",
    ),
    ("mbed.h", "FlashIAP.h FlashIAPBlockDevice.h BlockDevice.h KVStore.h TDBStore.h kvstore_global_api.h mbed_error.h"),
];

/// What the OpenChess manual has its reader put in `arduino_secrets.h`.
const SECRETS: [(&str, &str); 5] = [
    ("SECRET_SSID", "\"touchmove\""),
    ("SECRET_PASS", "\"touchmove\""),
    ("STOCKFISH_API_URL", "\"stockfish.online\""),
    ("STOCKFISH_API_PATH", "\"/api/s/v2.php\""),
    ("STOCKFISH_API_PORT", "443"),
];

pub struct Shim {
    /// The folders to search for headers, after the sketch's own.
    pub includes: [PathBuf; 2],
    pub runtime: PathBuf,
}

impl Shim {
    pub fn unpack(folder: &Path, secrets_template: Option<&str>) -> io::Result<Self> {
        SHIM.extract(folder)?;
        let generated = folder.join("generated");
        fs::create_dir_all(generated.join("avr"))?;
        for (header, aliases) in ALIASES {
            aliases
                .split(' ')
                .try_for_each(|alias| fs::write(generated.join(alias), format!("#include <{header}>\n")))?;
        }
        fs::write(generated.join("arduino_secrets.h"), secrets(secrets_template.unwrap_or_default()))?;
        Ok(Self { includes: [folder.join("include"), generated], runtime: folder.join("runtime/runtime.cpp") })
    }
}

/// A header for sketches that come without one: the manual's settings, overridden by those lines of
/// the template that are whole. A host that it names is never contacted.
fn secrets(template: &str) -> String {
    let mut settings = BTreeMap::from(SECRETS);
    settings.extend(template.lines().filter_map(definition));
    settings.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect()
}

/// The name and value of `#define NAME "text"` or `#define NAME 80`.
fn definition(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.trim().strip_prefix("#define")?.trim_start().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let value = match rest.strip_prefix('"') {
        Some(text) => &rest[..text.find('"')? + 2],
        None => rest.split_whitespace().next().filter(|word| word.parse::<u32>().is_ok())?,
    };
    (!value.contains('\\')).then_some((name, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_template_gives_only_its_whole_lines() {
        let template = "#define GUARD\n#define SECRET_SSID \\\nNAME\\\n#define SECRET_PASS \\WORD\\\n\
                        #define STOCKFISH_API_PATH  \"/v2\" // \"proxy\"\n#define STOCKFISH_API_PORT 80 // plain\n";
        insta::assert_snapshot!(secrets(template), @r#"
        #define SECRET_PASS "touchmove"
        #define SECRET_SSID "touchmove"
        #define STOCKFISH_API_PATH "/v2"
        #define STOCKFISH_API_PORT 80
        #define STOCKFISH_API_URL "stockfish.online"
        "#);
    }
}
