// The link to touchmove, and virtual time. src/board/sketch/protocol.rs describes the lines.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

namespace host {

// Microseconds since power-on, and the time up to which the sketch may run.
extern uint64_t now, horizon;
// The world as the host last described it.
// Bit 8 * row + column is a magnet.
extern uint64_t magnets;
extern bool wifiUp;
extern std::deque<std::string> visitors;
// Complete scans of the sensors, which the host asks about.
extern uint64_t scans;
// Polls since the sketch last did anything else.
extern unsigned idlePolls;

// How the board is wired, in Arduino's pin numbers but for the LEDs' GPIO. Rows are what the
// register's outputs power, and columns what the inputs read.
struct Wiring {
  unsigned shiftData, shiftClock, latch, ledData, poweredLevel, magnetLevel;
  // The output of each row, with QA as 0, and the pin of each column.
  unsigned outputs[8], inputs[8];
};
extern Wiring wiring;
// How many more pin calls the host wants to hear of.
extern unsigned callsToTrace;

// Makes the flash at this address readable. False if it is no flash, or was readable already.
bool fetchFlash(void *address);

// Hands control to the host until it moves the horizon past the present.
void wait();

inline void spend(uint64_t micros) {
  idlePolls = 0;
  now += micros;
  if (now >= horizon) wait();
}

// A call that only asks. It takes time too, and more the longer the sketch spins on such calls.
inline void poll(unsigned longest = 200) {
  unsigned polls = idlePolls < 16 * longest ? idlePolls + 1 : idlePolls;
  spend(1 + polls / 16);
  idlePolls = polls;
}

void tell(const char *verb, const std::string &arguments = "");
std::string ask(const char *verb, const std::string &arguments = "");

std::string hex(const std::string &bytes);
std::string unhex(const std::string &digits);

} // namespace host
