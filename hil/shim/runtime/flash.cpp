// The host keeps the flash, since a power cycle is a new process. Writing takes no virtual time.
#include "host.h"

#include <EEPROM.h>
#include <map>
#include <mbed.h>
#include <set>
#include <sys/mman.h>
#include <unistd.h>

namespace mbed {

static const uint32_t SECTOR = 4096;

static bool isInFlash(uint32_t address, uint32_t size) {
  return address >= XIP_BASE && uint64_t(address - XIP_BASE) + size <= FlashIAP().get_flash_size();
}

static std::string offset(uint32_t address) { return std::to_string(address - XIP_BASE) + ' '; }

// On the chip, the flash can be read at its own addresses. Here a page is fetched when it is first touched.
static struct Window {
  char *const start = reinterpret_cast<char *>(XIP_BASE);
  const size_t size = FlashIAP().get_flash_size(), page = getpagesize();
  const bool isMapped = mmap(start, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == start;
  std::set<char *> fetched;

  bool fetch(uintptr_t address) {
    char *first = reinterpret_cast<char *>(address / page * page);
    if (!isMapped || address - XIP_BASE >= size || !fetched.insert(first).second) return false;
    mprotect(first, page, PROT_READ | PROT_WRITE);
    FlashIAP().read(first, address / page * page, page);
    return mprotect(first, page, PROT_READ) == 0;
  }

  void forget() {
    for (char *first : fetched) mprotect(first, page, PROT_NONE);
    fetched.clear();
  }
} window;

int FlashIAP::read(void *buffer, uint32_t address, uint32_t size) {
  if (!isInFlash(address, size)) return -1;
  host::unhex(host::ask("read", offset(address) + std::to_string(size))).copy(static_cast<char *>(buffer), size);
  return 0;
}

int FlashIAP::program(const void *buffer, uint32_t address, uint32_t size) {
  if (!isInFlash(address, size)) return -1;
  host::tell("program", offset(address) + host::hex({static_cast<const char *>(buffer), size}));
  window.forget();
  return 0;
}

int FlashIAP::erase(uint32_t address, uint32_t size) {
  if (!isInFlash(address, size) || address % SECTOR || size % SECTOR) return -1;
  for (uint32_t at = address; at < address + size; at += SECTOR) host::tell("erase", offset(at));
  window.forget();
  return 0;
}

// All of a store's entries. Each change writes them to the half of the device that is not in use,
// and the half with the right checksum and the higher serial number counts.
class Snapshot {
public:
  std::map<std::string, std::string> entries;

  explicit Snapshot(BlockDevice &device) : device(device), half(device.size() / 2 / SECTOR * SECTOR) {
    load(0);
    load(half);
  }

  int save() {
    std::string body;
    for (auto &entry : entries) body += host::hex(entry.first) + ' ' + host::hex(entry.second) + ' ';
    Header header = {serial + 1, uint32_t(body.size()), checksum(serial + 1, body)};
    body.insert(0, reinterpret_cast<char *>(&header), sizeof header);
    if (body.size() > half) return MBED_ERROR_MEDIA_FULL;
    if (device.erase(spare, (body.size() + SECTOR - 1) / SECTOR * SECTOR)) return MBED_ERROR_INVALID_ARGUMENT;
    return device.program(body.data(), spare, body.size());
  }

private:
  struct Header {
    uint32_t serial, length, checksum;
  };

  static uint32_t checksum(uint32_t serial, const std::string &body) {
    return std::hash<std::string>()(std::to_string(serial) + body);
  }

  void load(uint32_t at) {
    Header header;
    if (device.read(&header, at, sizeof header) || header.length > half || header.serial <= serial) return;
    std::string body(header.length, 0);
    if (device.read(&body[0], at + sizeof header, body.size()) || checksum(header.serial, body) != header.checksum) return;
    serial = header.serial;
    spare = half - at;
    entries.clear();
    for (size_t key = 0, value, end; key < body.size(); key = end + 1) {
      value = body.find(' ', key) + 1;
      end = body.find(' ', value);
      entries[host::unhex(body.substr(key, value - 1 - key))] = host::unhex(body.substr(value, end - value));
    }
  }

  BlockDevice &device;
  uint32_t half, spare = 0, serial = 0;
};

int KVStore::reset() {
  Snapshot snapshot(*device);
  snapshot.entries.clear();
  return snapshot.save();
}

int KVStore::set(const char *key, const void *value, size_t size, uint32_t) {
  Snapshot snapshot(*device);
  snapshot.entries[key].assign(static_cast<const char *>(value), size);
  return snapshot.save();
}

int KVStore::get(const char *key, void *buffer, size_t size, size_t *actual, size_t offset) {
  Snapshot snapshot(*device);
  if (!snapshot.entries.count(key)) return MBED_ERROR_ITEM_NOT_FOUND;
  const std::string &value = snapshot.entries[key];
  size_t copied = value.copy(static_cast<char *>(buffer), size, min(offset, value.size()));
  if (actual) *actual = copied;
  return MBED_SUCCESS;
}

int KVStore::get_info(const char *key, info_t *info) {
  Snapshot snapshot(*device);
  if (!snapshot.entries.count(key)) return MBED_ERROR_ITEM_NOT_FOUND;
  if (info) *info = {snapshot.entries[key].size(), 0};
  return MBED_SUCCESS;
}

int KVStore::remove(const char *key) {
  Snapshot snapshot(*device);
  return snapshot.entries.erase(key) ? snapshot.save() : MBED_ERROR_ITEM_NOT_FOUND;
}

// The global store and the EEPROM lie where the program would, clear of what a sketch may use itself.
static const uint32_t EEPROM_ADDRESS = XIP_BASE + 0x90000;
static BlockDevice globalDevice(XIP_BASE + 0x80000, 0x10000);
static KVStore globalStore(&globalDevice);

} // namespace mbed

bool host::fetchFlash(void *address) { return mbed::window.fetch(reinterpret_cast<uintptr_t>(address)); }

int kv_set(const char *key, const void *value, size_t size, uint32_t flags) {
  return mbed::globalStore.set(key, value, size, flags);
}

int kv_get(const char *key, void *buffer, size_t size, size_t *actual) {
  return mbed::globalStore.get(key, buffer, size, actual);
}

int kv_get_info(const char *key, kv_info_t *info) { return mbed::globalStore.get_info(key, info); }
int kv_remove(const char *key) { return mbed::globalStore.remove(key); }
int kv_reset(const char *) { return mbed::globalStore.reset(); }

EEPROMClass EEPROM;

bool EEPROMClass::begin(size_t size) {
  bytes.assign(min(size, mbed::SECTOR), 0);
  isChanged = false;
  return mbed::FlashIAP().read(&bytes[0], mbed::EEPROM_ADDRESS, bytes.size()) == 0;
}

void EEPROMClass::write(int at, uint8_t value) {
  if (unsigned(at) >= length() || read(at) == value) return;
  bytes[at] = value;
  isChanged = true;
}

bool EEPROMClass::commit() {
  if (isChanged) {
    mbed::FlashIAP().erase(mbed::EEPROM_ADDRESS, mbed::SECTOR);
    mbed::FlashIAP().program(bytes.data(), mbed::EEPROM_ADDRESS, bytes.size());
  }
  isChanged = false;
  return !bytes.empty();
}

bool EEPROMClass::end() {
  bool committed = commit();
  bytes.clear();
  return committed;
}
