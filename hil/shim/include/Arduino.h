// The Arduino core of a Nano RP2040 Connect, for a sketch that runs on the host.
#pragma once

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pgmspace.h"

typedef uint8_t byte;
typedef uint16_t word;
typedef bool boolean;
typedef uint8_t pin_size_t;

typedef enum { LOW, HIGH, CHANGE, FALLING, RISING } PinStatus;
typedef enum { INPUT, OUTPUT, INPUT_PULLUP, INPUT_PULLDOWN, OUTPUT_OPENDRAIN } PinMode;
typedef enum { LSBFIRST, MSBFIRST } BitOrder;

#define LED_BUILTIN 13
static const uint8_t A0 = 14, A1 = 15, A2 = 16, A3 = 17, A4 = 18, A5 = 19, A6 = 20, A7 = 21;
static const uint8_t D0 = 0, D1 = 1, D2 = 2, D3 = 3, D4 = 4, D5 = 5, D6 = 6, D7 = 7;
static const uint8_t D8 = 8, D9 = 9, D10 = 10, D11 = 11, D12 = 12, D13 = 13;

#define PI 3.1415926535897932384626433832795
#define HALF_PI (PI / 2)
#define TWO_PI (PI * 2)
#define DEG_TO_RAD (PI / 180)
#define RAD_TO_DEG (180 / PI)
#define EULER 2.718281828459045235360287471352

#define constrain(x, low, high) ((x) < (low) ? (low) : ((x) > (high) ? (high) : (x)))
#define radians(angle) ((angle) * DEG_TO_RAD)
#define degrees(angle) ((angle) * RAD_TO_DEG)
#define sq(x) ((x) * (x))
#define lowByte(w) ((uint8_t)((w) & 0xff))
#define highByte(w) ((uint8_t)((w) >> 8))
// As on the chip, a bit has 32 places, even in a wider variable.
#define bit(n) ((uint32_t)(1ULL << ((n) & 63)))
#define bitRead(value, n) (((value) >> (n)) & 1)
#define bitSet(value, n) ((value) |= bit(n))
#define bitClear(value, n) ((value) &= ~bit(n))
#define bitToggle(value, n) ((value) ^= bit(n))
#define bitWrite(value, n, on) ((on) ? bitSet(value, n) : bitClear(value, n))
#define digitalPinToInterrupt(pin) (pin)

// The constants B0 to B11111111.
#define SHIM_BITS1(x) B##x = 0b##x,
#define SHIM_BITS2(x) SHIM_BITS1(x) SHIM_BITS1(x##0) SHIM_BITS1(x##1)
#define SHIM_BITS3(x) SHIM_BITS1(x) SHIM_BITS2(x##0) SHIM_BITS2(x##1)
#define SHIM_BITS4(x) SHIM_BITS1(x) SHIM_BITS3(x##0) SHIM_BITS3(x##1)
#define SHIM_BITS5(x) SHIM_BITS1(x) SHIM_BITS4(x##0) SHIM_BITS4(x##1)
#define SHIM_BITS6(x) SHIM_BITS1(x) SHIM_BITS5(x##0) SHIM_BITS5(x##1)
#define SHIM_BITS7(x) SHIM_BITS1(x) SHIM_BITS6(x##0) SHIM_BITS6(x##1)
#define SHIM_BITS8(x) SHIM_BITS1(x) SHIM_BITS7(x##0) SHIM_BITS7(x##1)
enum { SHIM_BITS8(0) SHIM_BITS8(1) };

#ifdef __cplusplus
extern "C" {
#endif

void setup(void);
void loop(void);

unsigned long millis(void);
unsigned long micros(void);
void delay(unsigned long ms);
void delayMicroseconds(unsigned int us);
void yield(void);
void NVIC_SystemReset(void);

void pinMode(pin_size_t pin, int mode);
void digitalWrite(pin_size_t pin, int level);
PinStatus digitalRead(pin_size_t pin);
void shiftOut(pin_size_t data, pin_size_t clock, int order, uint8_t value);
uint8_t shiftIn(pin_size_t data, pin_size_t clock, int order);
int analogRead(pin_size_t pin);
void analogWrite(pin_size_t pin, int value);

char *itoa(int value, char *text, int base);
char *ltoa(long value, char *text, int base);
char *utoa(unsigned value, char *text, int base);
char *ultoa(unsigned long value, char *text, int base);
char *dtostrf(double value, signed char width, unsigned char decimals, char *text);

// Nothing on the board raises an interrupt or makes a sound.
static inline void interrupts(void) {}
static inline void noInterrupts(void) {}

#ifdef __cplusplus
}

#include "Stream.h"

inline void attachInterrupt(pin_size_t, void (*)(), int) {}
inline void detachInterrupt(pin_size_t) {}
inline void tone(pin_size_t, unsigned, unsigned long = 0) {}
inline void noTone(pin_size_t) {}
inline void analogReadResolution(int) {}
inline void analogWriteResolution(int) {}

template <class A, class B> constexpr auto min(A a, B b) { return b < a ? b : a; }
template <class A, class B> constexpr auto max(A a, B b) { return a < b ? b : a; }

// The core's `abs` takes any number, where the standard library's takes only signed ones.
constexpr unsigned abs(unsigned x) { return x; }
constexpr unsigned long abs(unsigned long x) { return x; }
constexpr unsigned long long abs(unsigned long long x) { return x; }

constexpr uint16_t makeWord(uint16_t value) { return value; }
constexpr uint16_t makeWord(byte high, byte low) { return high << 8 | low; }
#define word(...) makeWord(__VA_ARGS__)

long map(long x, long fromLow, long fromHigh, long toLow, long toHigh);
long random(long limit);
long random(long low, long limit);
void randomSeed(unsigned long seed);

inline bool isAlpha(int c) { return isalpha(c); }
inline bool isAlphaNumeric(int c) { return isalnum(c); }
inline bool isAscii(int c) { return isascii(c); }
inline bool isControl(int c) { return iscntrl(c); }
inline bool isDigit(int c) { return isdigit(c); }
inline bool isGraph(int c) { return isgraph(c); }
inline bool isHexadecimalDigit(int c) { return isxdigit(c); }
inline bool isLowerCase(int c) { return islower(c); }
inline bool isPrintable(int c) { return isprint(c); }
inline bool isPunct(int c) { return ispunct(c); }
inline bool isSpace(int c) { return isspace(c); }
inline bool isUpperCase(int c) { return isupper(c); }
inline bool isWhitespace(int c) { return isblank(c); }
inline int toLowerCase(int c) { return tolower(c); }
inline int toUpperCase(int c) { return toupper(c); }

#define SERIAL_8N1 0

// A monitor is always attached to Serial, and never types. Serial1 is not wired to anything.
class HardwareSerial : public Stream {
public:
  explicit HardwareSerial(bool monitored) : monitored(monitored) {}
  void begin(unsigned long, int = SERIAL_8N1) {}
  void end() {}
  operator bool() { return yield(), true; }
  int available() override { return yield(), 0; }
  int read() override { return yield(), -1; }
  int peek() override { return read(); }
  size_t write(uint8_t c) override;
  using Print::write;

private:
  bool monitored;
  std::string line;
};

extern HardwareSerial Serial, Serial1;

namespace arduino {
using ::Print;
using ::Stream;
using ::String;
using ::StringSumHelper;
}
#endif
