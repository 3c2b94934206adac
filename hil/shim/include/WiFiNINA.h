// Wi-Fi without sockets: every connection, whatever host it names, ends at the mock engine.
#pragma once

#include "Arduino.h"

#define WIFI_FIRMWARE_LATEST_VERSION "1.5.0"

enum wl_status_t {
  WL_IDLE_STATUS,
  WL_NO_SSID_AVAIL,
  WL_SCAN_COMPLETED,
  WL_CONNECTED,
  WL_CONNECT_FAILED,
  WL_CONNECTION_LOST,
  WL_DISCONNECTED,
  WL_AP_LISTENING,
  WL_AP_CONNECTED,
  WL_AP_FAILED,
  WL_NO_MODULE = 255,
  WL_NO_SHIELD = WL_NO_MODULE,
};

enum { ENC_TYPE_TKIP = 2, ENC_TYPE_CCMP = 4, ENC_TYPE_WEP = 5, ENC_TYPE_NONE = 7, ENC_TYPE_AUTO = 8 };

// The colour LED on the radio module. It is not one of the board's.
static const uint8_t LEDG = 25, LEDR = 26, LEDB = 27;

class IPAddress : public Printable {
public:
  IPAddress(uint8_t a, uint8_t b, uint8_t c, uint8_t d) : bytes{a, b, c, d} {}
  IPAddress(uint32_t address = 0) : IPAddress(address, address >> 8, address >> 16, address >> 24) {}
  operator uint32_t() const { return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t(bytes[3]) << 24; }
  uint8_t operator[](int index) const { return bytes[index]; }
  uint8_t &operator[](int index) { return bytes[index]; }
  bool fromString(const String &text);
  String toString() const;
  size_t printTo(Print &out) const override { return out.print(toString()); }

private:
  uint8_t bytes[4];
};

class WiFiClass {
public:
  int begin(const char *ssid, const char *password = "");
  uint8_t beginAP(const char *ssid, const char *password = "", uint8_t channel = 1);
  uint8_t beginAP(const char *ssid, uint8_t channel) { return beginAP(ssid, "", channel); }
  int disconnect();
  void end() { disconnect(); }
  uint8_t status();

  const char *firmwareVersion() { return WIFI_FIRMWARE_LATEST_VERSION; }
  const char *SSID(uint8_t = 0) { return network.c_str(); }
  int32_t RSSI(uint8_t = 0) { return status() == WL_CONNECTED ? -50 : 0; }
  uint8_t encryptionType(uint8_t = 0) { return ENC_TYPE_CCMP; }
  uint8_t channel(uint8_t = 0) { return 1; }
  uint8_t reasonCode() { return 0; }
  int8_t scanNetworks() { return 0; }
  uint8_t *macAddress(uint8_t *mac) { return static_cast<uint8_t *>(memset(mac, 2, 6)); }
  uint8_t *BSSID(uint8_t *mac) { return macAddress(mac); }
  IPAddress localIP();
  IPAddress gatewayIP() { return {192, 168, 1, 1}; }
  IPAddress dnsIP(int = 0) { return gatewayIP(); }
  IPAddress subnetMask() { return {255, 255, 255, 0}; }
  int hostByName(const char *, IPAddress &address) { return address = {192, 0, 2, 1}, status() == WL_CONNECTED; }
  template <class Host> int ping(const Host &, uint8_t = 128) { return status() == WL_CONNECTED ? 10 : -1; }
  unsigned long getTime() { return 0; }

  template <class... Addresses> void config(Addresses...) {}
  template <class... Addresses> void setDNS(Addresses...) {}
  void setHostname(const char *) {}
  void setTimeout(unsigned long) {}
  void lowPowerMode() {}
  void noLowPowerMode() {}

private:
  wl_status_t state = WL_IDLE_STATUS;
  String network;
};

extern WiFiClass WiFi;

// Copies of a client share its connection.
class WiFiClient : public Stream {
public:
  int connect(const char *host, uint16_t port) { return open(host, port, secure); }
  int connect(IPAddress address, uint16_t port) { return connect(address.toString().c_str(), port); }
  int connectSSL(const char *host, uint16_t port) { return open(host, port, true); }
  void setConnectionTimeout(uint16_t) {}
  uint8_t connected();
  uint8_t status() { return connected() ? 4 : 0; }
  void stop();
  operator bool() const { return socket >= 0; }
  IPAddress remoteIP() { return {192, 0, 2, 1}; }

  size_t write(uint8_t c) override;
  using Print::write;
  int available() override;
  int peek() override;
  int read() override;
  int read(uint8_t *buffer, size_t size);

protected:
  bool secure = false;

private:
  friend class WiFiServer;
  int open(const char *host, uint16_t port, bool tls);
  int socket = -1;
};

typedef WiFiClient Client;

class WiFiSSLClient : public WiFiClient {
public:
  WiFiSSLClient() { secure = true; }
  void setInsecure() {}
};

typedef WiFiSSLClient WiFiClientSecure;

class WiFiServer {
public:
  WiFiServer(uint16_t = 80) {}
  void begin() { listening = true; }
  void end() { listening = false; }
  uint8_t status() { return listening; }
  WiFiClient available(uint8_t * = nullptr);
  WiFiClient accept() { return available(); }

private:
  bool listening = false;
};

// Datagrams are sent nowhere, and none arrives.
class WiFiUDP : public Stream {
public:
  uint8_t begin(uint16_t) { return 1; }
  void stop() {}
  template <class Host> int beginPacket(const Host &, uint16_t) { return 1; }
  int endPacket() { return 1; }
  int parsePacket() { return available(); }
  IPAddress remoteIP() { return {}; }
  uint16_t remotePort() { return 0; }
  size_t write(uint8_t) override { return 1; }
  using Print::write;
  int available() override { return yield(), 0; }
  int peek() override { return read(); }
  int read() override { return yield(), -1; }
  int read(void *, size_t) { return read(); }
};
