// The header pins, and the shift register and sensors behind them. It is the circuit of
// hil/logic/src/pcb.rs, kept in this process because a scan makes hundreds of pin calls.
#include "host.h"

#include <Arduino.h>

namespace pcb {

enum : pin_size_t { SHIFT_DATA = 2, SHIFT_CLOCK = 3, LATCH = 4, FILE_H = 6, FILE_A = 13 };

static bool levels[256], isInput[256];
// The register's stages and its latched outputs. Bit 0 is QH and powers rank 1.
static uint8_t shifted, powered;
// The ranks that have been powered alone since the last complete scan.
static uint8_t visited;

static void latch() {
  if (visited == 0xff && shifted != powered) {
    visited = 0;
    host::scans++;
  }
  powered = shifted;
  if ((powered & (powered - 1)) == 0) visited |= powered;
}

static bool isPulledLow(unsigned file) {
  for (unsigned ranks = powered; ranks; ranks &= ranks - 1) {
    if (host::magnets >> (8 * __builtin_ctz(ranks) + file) & 1) return true;
  }
  return false;
}

} // namespace pcb

void pinMode(pin_size_t pin, int mode) {
  host::spend(1);
  pcb::isInput[pin] = mode != OUTPUT;
  if (mode != OUTPUT) pcb::levels[pin] = mode == INPUT_PULLUP;
}

void digitalWrite(pin_size_t pin, int level) {
  using namespace pcb;
  host::spend(1);
  if (isInput[pin]) return;
  bool rises = level && !levels[pin];
  levels[pin] = level;
  if (rises && pin == SHIFT_CLOCK) shifted = shifted >> 1 | levels[SHIFT_DATA] << 7;
  if (rises && pin == LATCH) latch();
}

PinStatus digitalRead(pin_size_t pin) {
  using namespace pcb;
  host::poll(20);
  bool isFileLine = FILE_H <= pin && pin <= FILE_A;
  return (isFileLine ? !isPulledLow(FILE_A - pin) : levels[pin]) ? HIGH : LOW;
}

void shiftOut(pin_size_t data, pin_size_t clock, int order, uint8_t value) {
  for (int i = 0; i < 8; i++) {
    digitalWrite(data, bitRead(value, order == LSBFIRST ? i : 7 - i));
    digitalWrite(clock, HIGH);
    digitalWrite(clock, LOW);
  }
}

uint8_t shiftIn(pin_size_t data, pin_size_t clock, int order) {
  uint8_t value = 0;
  for (int i = 0; i < 8; i++) {
    digitalWrite(clock, HIGH);
    value |= digitalRead(data) << (order == LSBFIRST ? i : 7 - i);
    digitalWrite(clock, LOW);
  }
  return value;
}

int analogRead(pin_size_t pin) { return digitalRead(pin) ? 1023 : 0; }
void analogWrite(pin_size_t pin, int value) { digitalWrite(pin, value > 127); }
