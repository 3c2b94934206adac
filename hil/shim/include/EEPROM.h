// 4 KiB of bytes that survive a power cycle. Each is stored as it is written, so `commit` has
// nothing left to do, and a power cut can fall between any two.
#pragma once

#include "Arduino.h"

class EEPROMClass {
public:
  bool begin(size_t = 0) { return true; }
  bool commit() { return true; }
  bool end() { return true; }
  uint16_t length() const { return 4096; }
  uint8_t read(int at);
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
};

extern EEPROMClass EEPROM;
