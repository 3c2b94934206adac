#include "host.h"

#include <Adafruit_NeoPixel.h>

static const size_t CHAIN_BYTES = 64 * 4;

Adafruit_NeoPixel::Adafruit_NeoPixel(uint16_t count, int16_t pin, neoPixelType type) : pin(pin), type(type) {
  updateLength(count);
}

void Adafruit_NeoPixel::updateLength(uint16_t pixels) {
  count = pixels;
  wire.assign(count * channels(), 0);
}

void Adafruit_NeoPixel::updateType(neoPixelType order) {
  type = order;
  updateLength(count);
}

void Adafruit_NeoPixel::show() {
  static std::string shown;
  // Ten microseconds a byte, then the pause that makes the LEDs take them.
  host::spend(10 * wire.size() + 300);
  static int toldPin = -1, toldType;
  if (pin != toldPin || type != toldType) {
    toldPin = pin, toldType = type;
    std::string letters(channels(), 0);
    for (unsigned channel = 0; channel < channels(); channel++) letters[place(channel)] = "BGRW"[channel];
    host::tell("strip", std::to_string(uint8_t(pin)) + ' ' + letters);
  }
  // On this chip the library takes a GPIO, not an Arduino pin.
  if (unsigned(pin) != host::wiring.ledData || type & NEO_KHZ400 || wire == shown) return;
  shown = wire;
  host::tell("pixels", host::hex(wire.substr(0, CHAIN_BYTES)));
}

void Adafruit_NeoPixel::setPixelColor(uint16_t index, uint8_t r, uint8_t g, uint8_t b, uint8_t w) {
  setPixelColor(index, Color(r, g, b, w));
}

void Adafruit_NeoPixel::setPixelColor(uint16_t index, uint32_t colour) {
  for (unsigned channel = 0; index < count && channel < channels(); channel++) {
    wire[index * channels() + place(channel)] = uint8_t(colour >> 8 * channel) * scale >> 8;
  }
}

uint32_t Adafruit_NeoPixel::getPixelColor(uint16_t index) const {
  uint32_t colour = 0;
  for (unsigned channel = 0; index < count && channel < channels(); channel++) {
    colour |= uint8_t(wire[index * channels() + place(channel)]) * 256 / scale << 8 * channel;
  }
  return colour;
}

void Adafruit_NeoPixel::fill(uint32_t colour, uint16_t first, uint16_t pixels) {
  unsigned end = pixels ? min(first + pixels, count) : count;
  for (unsigned index = first; index < end; index++) setPixelColor(index, colour);
}

void Adafruit_NeoPixel::rainbow(uint16_t firstHue, int8_t turns, uint8_t saturation, uint8_t value, bool gamma) {
  for (int index = 0; index < count; index++) {
    uint32_t colour = ColorHSV(firstHue + int64_t(index) * turns * 65536 / count, saturation, value);
    setPixelColor(index, gamma ? gamma32(colour) : colour);
  }
}

// Pixels are scaled as they are set, so those already set are scaled again.
void Adafruit_NeoPixel::setBrightness(uint8_t brightness) {
  for (char &level : wire) level = min(255u, uint8_t(level) * (brightness + 1u) / scale);
  scale = brightness + 1;
}

uint32_t Adafruit_NeoPixel::ColorHSV(uint16_t hue, uint8_t saturation, uint8_t value) {
  auto channel = [=](int sixths) {
    double sector = fmod(sixths + hue * 6.0 / 65536, 6);
    return uint8_t(lround(value * (1 - saturation / 255.0 * constrain(min(sector, 4 - sector), 0, 1))));
  };
  return Color(channel(5), channel(3), channel(1));
}

uint8_t Adafruit_NeoPixel::sine8(uint8_t angle) { return lround(127.5 + 127.5 * sin(angle * TWO_PI / 256)); }
uint8_t Adafruit_NeoPixel::gamma8(uint8_t level) { return lround(255 * pow(level / 255.0, 2.6)); }

uint32_t Adafruit_NeoPixel::gamma32(uint32_t colour) {
  return Color(gamma8(colour >> 16), gamma8(colour >> 8), gamma8(colour), gamma8(colour >> 24));
}
