// The header pins, and the shift register and sensors behind them. It is the circuit of
// hil/logic/src/pcb.rs, kept in this process because a scan makes hundreds of pin calls.
#include "host.h"

#include <Arduino.h>
#include <algorithm>

namespace pcb {

using host::wiring;

static bool levels[256], isInput[256];
// The register's stages, and the outputs that power their sensors. Bit 0 is QA.
static uint8_t shifted, powered;
// The outputs that have done so alone since the last complete scan.
static uint8_t visited;

static void latch() {
  uint8_t next = wiring.poweredLevel ? shifted : ~shifted;
  if (visited == 0xff && next != powered) {
    visited = 0;
    host::scans++;
  }
  powered = next;
  if ((powered & (powered - 1)) == 0) visited |= powered;
}

static bool level(pin_size_t pin) {
  unsigned column = std::find(wiring.inputs, wiring.inputs + 8, pin) - wiring.inputs;
  if (column == 8) return levels[pin];
  for (unsigned row = 0; row < 8; row++) {
    if (powered >> wiring.outputs[row] & host::magnets >> (8 * row + column) & 1) return wiring.magnetLevel;
  }
  return !wiring.magnetLevel;
}

static void trace(const char *call, pin_size_t pin) {
  if (host::callsToTrace == 0) return;
  host::callsToTrace--;
  host::tell(call, std::to_string(pin));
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
  trace(level ? "high" : "low", pin);
  if (rises && pin == wiring.shiftClock) shifted = shifted << 1 | levels[wiring.shiftData];
  if (rises && pin == wiring.latch) latch();
}

PinStatus digitalRead(pin_size_t pin) {
  host::poll(20);
  pcb::trace("sense", pin);
  return pcb::level(pin) ? HIGH : LOW;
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
