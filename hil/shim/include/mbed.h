// Mbed OS's ways to the flash, which survives a power cycle.
#pragma once

#include "Arduino.h"

#define MBED_SUCCESS 0
#define MBED_ERROR_INVALID_ARGUMENT (-1)
#define MBED_ERROR_ITEM_NOT_FOUND (-2)
#define MBED_ERROR_MEDIA_FULL (-3)
#define XIP_BASE 0x10000000u
// Where the program would end, so that the flash beyond is free.
#define FLASHIAP_APP_ROM_END_ADDR (XIP_BASE + 0x100000u)

namespace mbed {

typedef uint64_t bd_addr_t;
typedef uint64_t bd_size_t;

class FlashIAP {
public:
  int init() { return 0; }
  int deinit() { return 0; }
  uint32_t get_flash_start() const { return XIP_BASE; }
  uint32_t get_flash_size() const { return 16 << 20; }
  uint32_t get_sector_size(uint32_t) const { return 4096; }
  uint32_t get_page_size() const { return 256; }
  uint8_t get_erase_value() const { return 0xff; }
  int read(void *buffer, uint32_t address, uint32_t size);
  int program(const void *buffer, uint32_t address, uint32_t size);
  int erase(uint32_t address, uint32_t size);
};

// A window on the flash.
class BlockDevice {
public:
  BlockDevice(uint32_t address = FLASHIAP_APP_ROM_END_ADDR, uint32_t size = 1 << 20) : start(address), length(size) {}
  int init() { return 0; }
  int deinit() { return 0; }
  bd_size_t size() const { return length; }
  bd_size_t get_read_size() const { return 1; }
  bd_size_t get_program_size() const { return flash.get_page_size(); }
  bd_size_t get_erase_size(bd_addr_t = 0) const { return flash.get_sector_size(start); }
  int get_erase_value() const { return flash.get_erase_value(); }
  int read(void *buffer, bd_addr_t at, bd_size_t size) { return flash.read(buffer, start + at, size); }
  int program(const void *buffer, bd_addr_t at, bd_size_t size) { return flash.program(buffer, start + at, size); }
  int erase(bd_addr_t at, bd_size_t size) { return flash.erase(start + at, size); }

private:
  FlashIAP flash;
  uint32_t start, length;
};

// Keys and values. Like the original, it keeps the old value or the new through a power cut.
class KVStore {
public:
  struct info_t {
    size_t size;
    uint32_t flags;
  };

  explicit KVStore(BlockDevice *device) : device(device) {}
  int init() { return MBED_SUCCESS; }
  int deinit() { return MBED_SUCCESS; }
  int reset();
  int set(const char *key, const void *value, size_t size, uint32_t flags);
  int get(const char *key, void *buffer, size_t size, size_t *actual = nullptr, size_t offset = 0);
  int get_info(const char *key, info_t *info);
  int remove(const char *key);

private:
  BlockDevice *device;
};

class TDBStore : public KVStore {
public:
  using KVStore::KVStore;
};

} // namespace mbed

class FlashIAPBlockDevice : public mbed::BlockDevice {
public:
  using BlockDevice::BlockDevice;
};

typedef mbed::KVStore::info_t kv_info_t;
int kv_set(const char *key, const void *value, size_t size, uint32_t flags);
int kv_get(const char *key, void *buffer, size_t size, size_t *actual);
int kv_get_info(const char *key, kv_info_t *info);
int kv_remove(const char *key);
int kv_reset(const char *path);
