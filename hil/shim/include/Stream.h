// Print and Stream, which the serial port and network clients share.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "WString.h"

#define DEC 10
#define HEX 16
#define OCT 8
#define BIN 2

class Print;

class Printable {
public:
  virtual size_t printTo(Print &out) const = 0;
};

class Print {
public:
  virtual ~Print() = default;
  virtual size_t write(uint8_t c) = 0;
  virtual size_t write(const uint8_t *bytes, size_t count);
  size_t write(const char *text, size_t count) { return write(reinterpret_cast<const uint8_t *>(text), count); }
  size_t write(const char *text) { return text ? write(text, strlen(text)) : 0; }
  virtual int availableForWrite() { return 256; }
  virtual void flush() {}

  size_t print(const String &text) { return write(text.c_str(), text.length()); }
  size_t print(const char *text) { return write(text); }
  size_t print(const Printable &value) { return value.printTo(*this); }
  size_t print(char c) { return write(static_cast<uint8_t>(c)); }
  size_t print(int value, int base = DEC) { return printDigits(String(value, base)); }
  size_t print(long value, int base = DEC) { return printDigits(String(value, base)); }
  size_t print(long long value, int base = DEC) { return printDigits(String(value, base)); }
  size_t print(unsigned value, int base = DEC) { return printDigits(String(value, base)); }
  size_t print(unsigned long value, int base = DEC) { return printDigits(String(value, base)); }
  size_t print(unsigned long long value, int base = DEC) { return printDigits(String(value, base)); }
  size_t print(double value, int decimals = 2) { return print(String(value, decimals)); }
  size_t printf(const char *format, ...);

  size_t println() { return print("\r\n"); }
  size_t println(const String &text) { return endLine(print(text)); }
  size_t println(const char *text) { return endLine(print(text)); }
  size_t println(const Printable &value) { return endLine(print(value)); }
  // By value, so that a static constant without a definition can be printed.
  template <class T> auto println(T value) -> decltype(print(+value)) { return endLine(print(value)); }
  template <class T> size_t println(T value, int format) { return endLine(print(value, format)); }

private:
  size_t printDigits(String digits) { return digits.toUpperCase(), print(digits); }
  size_t endLine(size_t printed) { return printed + println(); }
};

class Stream : public Print {
public:
  virtual int available() = 0;
  virtual int read() = 0;
  virtual int peek() = 0;

  void setTimeout(unsigned long ms) { timeout = ms; }
  unsigned long getTimeout() const { return timeout; }
  bool find(const char *target);
  bool find(char target) { return find(String(target).c_str()); }
  long parseInt() { return readNumber("-0123456789").toInt(); }
  float parseFloat() { return readNumber("-.0123456789").toFloat(); }
  size_t readBytes(void *buffer, size_t size) { return readBytesUntil(-1, buffer, size); }
  size_t readBytesUntil(int terminator, void *buffer, size_t size);
  String readString() { return readStringUntil(-1); }
  String readStringUntil(int terminator);

private:
  int timedPeek();
  int timedRead() { return timedPeek() < 0 ? -1 : read(); }
  String readNumber(const char *alphabet);

  unsigned long timeout = 1000;
};
