// A strip of pixels. It keeps the bytes that go on the wire, so a wrong pixel type or pin shows as
// it would on the board.
#pragma once

#include "Arduino.h"

// Where white, red, green and blue stand among a pixel's bytes. Without white, red's place is repeated.
#define SHIM_ORDER(w, r, g, b) ((w) << 6 | (r) << 4 | (g) << 2 | (b))
#define NEO_RGB SHIM_ORDER(0, 0, 1, 2)
#define NEO_RBG SHIM_ORDER(0, 0, 2, 1)
#define NEO_GRB SHIM_ORDER(1, 1, 0, 2)
#define NEO_GBR SHIM_ORDER(2, 2, 0, 1)
#define NEO_BRG SHIM_ORDER(1, 1, 2, 0)
#define NEO_BGR SHIM_ORDER(2, 2, 1, 0)
#define NEO_RGBW SHIM_ORDER(3, 0, 1, 2)
#define NEO_RBGW SHIM_ORDER(3, 0, 2, 1)
#define NEO_GRBW SHIM_ORDER(3, 1, 0, 2)
#define NEO_GBRW SHIM_ORDER(3, 2, 0, 1)
#define NEO_BRGW SHIM_ORDER(3, 1, 2, 0)
#define NEO_BGRW SHIM_ORDER(3, 2, 1, 0)
#define NEO_WRGB SHIM_ORDER(0, 1, 2, 3)
#define NEO_WGRB SHIM_ORDER(0, 2, 1, 3)
#define NEO_KHZ800 0x0000
#define NEO_KHZ400 0x0100

typedef uint16_t neoPixelType;

class Adafruit_NeoPixel {
public:
  Adafruit_NeoPixel(uint16_t count = 0, int16_t pin = 6, neoPixelType type = NEO_GRB + NEO_KHZ800);

  bool begin() { return true; }
  void show();
  bool canShow() { return yield(), true; }
  void setPin(int16_t gpio) { pin = gpio; }
  int16_t getPin() const { return pin; }
  void updateLength(uint16_t pixels);
  void updateType(neoPixelType order);
  uint16_t numPixels() const { return count; }
  uint8_t *getPixels() { return reinterpret_cast<uint8_t *>(&wire[0]); }

  void setPixelColor(uint16_t index, uint8_t r, uint8_t g, uint8_t b, uint8_t w = 0);
  void setPixelColor(uint16_t index, uint32_t colour);
  uint32_t getPixelColor(uint16_t index) const;
  void fill(uint32_t colour = 0, uint16_t first = 0, uint16_t pixels = 0);
  void clear() { fill(); }
  void rainbow(uint16_t firstHue = 0, int8_t turns = 1, uint8_t saturation = 255, uint8_t value = 255, bool gamma = true);
  void setBrightness(uint8_t brightness);
  uint8_t getBrightness() const { return scale - 1; }

  static constexpr uint32_t Color(uint8_t r, uint8_t g, uint8_t b, uint8_t w = 0) {
    return uint32_t(w) << 24 | r << 16 | g << 8 | b;
  }
  static uint32_t ColorHSV(uint16_t hue, uint8_t saturation = 255, uint8_t value = 255);
  static uint8_t sine8(uint8_t angle);
  static uint8_t gamma8(uint8_t level);
  static uint32_t gamma32(uint32_t colour);

private:
  // The channels are numbered as in a packed colour: blue is 0 and white 3.
  unsigned place(unsigned channel) const { return type >> 2 * channel & 3; }
  unsigned channels() const { return place(3) == place(2) ? 3 : 4; }

  uint16_t count;
  int16_t pin;
  neoPixelType type;
  unsigned scale = 256;
  std::string wire;
};
