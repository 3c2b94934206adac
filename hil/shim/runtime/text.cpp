// Strings, numbers and streams.
#include "host.h"

#include <Arduino.h>
#include <strings.h>

String::String(unsigned long long value, unsigned char base) {
  if (base < 2 || base > 36) base = 10;
  do text.insert(0, 1, "0123456789abcdefghijklmnopqrstuvwxyz"[value % base]);
  while (value /= base);
}

// In other bases than ten, a negative number shows its 32 bits.
String::String(long long value, unsigned char base)
    : text(base == 10 ? std::to_string(value) : String(uint32_t(value), base).text) {}

String::String(double value, unsigned char decimals) {
  char digits[600];
  text = dtostrf(value, 0, decimals, digits);
}

bool String::equalsIgnoreCase(const String &other) const { return strcasecmp(c_str(), other.c_str()) == 0; }

bool String::startsWith(const String &prefix, unsigned from) const {
  return from <= length() && text.compare(from, prefix.length(), prefix.text) == 0;
}

bool String::endsWith(const String &suffix) const { return startsWith(suffix, length() - suffix.length()); }

char &String::operator[](unsigned index) {
  static char nowhere;
  return index < length() ? text[index] : nowhere = 0;
}

void String::toCharArray(char *buffer, unsigned size, unsigned from) const {
  snprintf(buffer, size, "%s", substring(from).c_str());
}

void String::getBytes(unsigned char *buffer, unsigned size, unsigned from) const {
  toCharArray(reinterpret_cast<char *>(buffer), size, from);
}

String String::substring(unsigned from, unsigned to) const {
  unsigned left = min(min(from, to), length()), right = min(max(from, to), length());
  return String(c_str() + left, right - left);
}

void String::replace(const String &old, const String &with) {
  if (old.isEmpty()) return;
  for (size_t at = 0; (at = text.find(old.text, at)) != text.npos; at += with.length()) {
    text.replace(at, old.length(), with.text);
  }
}

void String::remove(unsigned from, unsigned count) { text.erase(min(from, length()), count); }

void String::toLowerCase() {
  for (char &c : text) c = tolower(c);
}

void String::toUpperCase() {
  for (char &c : text) c = toupper(c);
}

void String::trim() {
  const char *blanks = " \t\r\n\v\f";
  text.erase(text.find_last_not_of(blanks) + 1).erase(0, text.find_first_not_of(blanks));
}

long String::toInt() const { return atol(c_str()); }
double String::toDouble() const { return atof(c_str()); }

char *itoa(int value, char *text, int base) { return strcpy(text, String(value, base).c_str()); }
char *ltoa(long value, char *text, int base) { return strcpy(text, String(value, base).c_str()); }
char *utoa(unsigned value, char *text, int base) { return strcpy(text, String(value, base).c_str()); }
char *ultoa(unsigned long value, char *text, int base) { return strcpy(text, String(value, base).c_str()); }

char *dtostrf(double value, signed char width, unsigned char decimals, char *text) {
  sprintf(text, "%*.*f", width, decimals, value);
  return text;
}

// The chip's division by zero gives zero.
long map(long x, long fromLow, long fromHigh, long toLow, long toHigh) {
  return fromHigh == fromLow ? toLow : (x - fromLow) * (toHigh - toLow) / (fromHigh - fromLow) + toLow;
}

long random(long limit) { return limit ? rand() % limit : 0; }
long random(long low, long limit) { return low < limit ? low + random(limit - low) : low; }
void randomSeed(unsigned long seed) { srand(seed); }

size_t Print::write(const uint8_t *bytes, size_t count) {
  size_t written = 0;
  while (written < count && write(bytes[written])) written++;
  return written;
}

size_t Print::printf(const char *format, ...) {
  char text[4096];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  return print(text);
}

int Stream::timedPeek() {
  unsigned long start = millis();
  int next;
  while ((next = peek()) < 0 && millis() - start < timeout) {}
  return next;
}

bool Stream::find(const char *target) {
  String seen;
  for (int c; !seen.endsWith(target) && (c = timedRead()) >= 0;) seen += char(c);
  return seen.endsWith(target);
}

size_t Stream::readBytesUntil(int terminator, void *buffer, size_t size) {
  size_t count = 0;
  for (int c; count < size && (c = timedRead()) >= 0 && c != terminator;) static_cast<char *>(buffer)[count++] = c;
  return count;
}

String Stream::readStringUntil(int terminator) {
  String text;
  for (int c; (c = timedRead()) >= 0 && c != terminator;) text += char(c);
  return text;
}

String Stream::readNumber(const char *alphabet) {
  String digits;
  for (int c; (c = timedPeek()) >= 0; read()) {
    if (c && strchr(alphabet, c)) digits += char(c);
    else if (!digits.isEmpty()) break;
  }
  return digits;
}

HardwareSerial Serial(true), Serial1(false);

size_t HardwareSerial::write(uint8_t c) {
  const size_t LONGEST_LINE = 4096;
  // USB, whatever the baud rate.
  host::spend(10);
  if (c != '\r' && c != '\n') line += c;
  if (c == '\n' || line.size() == LONGEST_LINE) {
    if (monitored) host::tell("serial", host::hex(line));
    line.clear();
  }
  return 1;
}
