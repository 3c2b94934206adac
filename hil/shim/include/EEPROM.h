// Up to 4 KiB that survive a power cycle. The RP2040 has no EEPROM, so its libraries keep a copy in
// memory: `begin` reads it from a sector of flash, and only `commit` or `end` writes it back.
#pragma once

#include "Arduino.h"

class EEPROMClass {
public:
  bool begin(size_t size = 4096);
  bool commit();
  bool end();
  uint16_t length() const { return bytes.size(); }
  uint8_t read(int at) { return unsigned(at) < length() ? bytes[at] : 0; }
  void write(int at, uint8_t value);
  void update(int at, uint8_t value) { write(at, value); }

  template <class T> T &get(int at, T &value) {
    for (size_t i = 0; i < sizeof value; i++) reinterpret_cast<uint8_t *>(&value)[i] = read(at + i);
    return value;
  }

  template <class T> const T &put(int at, const T &value) {
    for (size_t i = 0; i < sizeof value; i++) write(at + i, reinterpret_cast<const uint8_t *>(&value)[i]);
    return value;
  }

private:
  std::string bytes;
  bool isChanged = false;
};

extern EEPROMClass EEPROM;
