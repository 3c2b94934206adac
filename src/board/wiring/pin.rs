//! The pins of an Arduino Nano RP2040 Connect.

/// The GPIO of each Arduino pin. Those from 20 on have no place on the header.
const GPIOS: [u8; 30] =
    [1, 0, 25, 15, 16, 17, 18, 19, 20, 21, 5, 7, 4, 6, 26, 27, 28, 29, 12, 13, 2, 24, 22, 23, 3, 8, 9, 10, 11, 14];
const FIRST_ANALOG: u8 = 14;
const ANALOG_PINS: u8 = 6;

pub fn gpio_of(pin: u8) -> Option<u8> {
    GPIOS.get(usize::from(pin)).copied()
}

/// The number by which a sketch knows a GPIO.
pub fn arduino_number(gpio: u8) -> u8 {
    (0..).zip(GPIOS).find(|&(_, known)| known == gpio).map_or(u8::MAX, |(pin, _)| pin)
}

/// The GPIO of `D13`, `A0` or `GPIO17`.
pub fn parse(name: &str) -> Option<u8> {
    let (letters, number) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let number: u8 = number.parse().ok()?;
    match letters.to_ascii_uppercase().as_str() {
        "D" => gpio_of(number),
        "A" if number < ANALOG_PINS => gpio_of(FIRST_ANALOG + number),
        "GPIO" | "GP" => GPIOS.contains(&number).then_some(number),
        _ => None,
    }
}

pub fn name(gpio: u8) -> String {
    format!("D{}", arduino_number(gpio))
}
