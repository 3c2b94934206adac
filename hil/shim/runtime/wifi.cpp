#include "host.h"

#include <WiFiNINA.h>

bool IPAddress::fromString(const String &text) {
  return sscanf(text.c_str(), "%hhu.%hhu.%hhu.%hhu", bytes, bytes + 1, bytes + 2, bytes + 3) == 4;
}

String IPAddress::toString() const { return String(bytes[0]) + '.' + bytes[1] + '.' + bytes[2] + '.' + bytes[3]; }

WiFiClass WiFi;

int WiFiClass::begin(const char *ssid, const char *) {
  network = ssid;
  host::tell("join");
  delay(500);
  return state = host::wifiUp ? WL_CONNECTED : WL_CONNECT_FAILED;
}

uint8_t WiFiClass::beginAP(const char *ssid, const char *password, uint8_t) {
  network = ssid;
  host::tell("offer", host::hex(ssid) + ' ' + host::hex(password));
  delay(100);
  return state = WL_AP_LISTENING;
}

int WiFiClass::disconnect() {
  host::tell("leave");
  delay(1);
  return state = WL_DISCONNECTED;
}

uint8_t WiFiClass::status() {
  yield();
  if (state == WL_CONNECTED && !host::wifiUp) state = WL_CONNECTION_LOST;
  return state;
}

IPAddress WiFiClass::localIP() {
  if (status() == WL_AP_LISTENING) return {192, 168, 4, 1};
  return state == WL_CONNECTED ? IPAddress(192, 168, 1, 2) : IPAddress();
}

namespace net {

// One request and one response, after which the peer closes.
struct Socket {
  enum { SENDING, WAITING, CLOSED } state;
  // The host, the port, and whether it is TLS, as the protocol has them.
  std::string peer;
  std::string sent, received;
  size_t taken = 0;
  uint64_t answerDue = UINT64_MAX;
};

static std::deque<Socket> sockets;

static int add(const Socket &socket) {
  sockets.push_back(socket);
  return sockets.size() - 1;
}

static bool endsWithBlankLine(const std::string &text) {
  return text.back() == '\n' && (text.find("\n\r\n") != text.npos || text.find("\n\n") != text.npos);
}

} // namespace net

int WiFiClient::open(const char *hostName, uint16_t port, bool tls) {
  stop();
  delay(20);
  if (host::ask("connect") != "yes") return 0;
  socket = net::add({net::Socket::SENDING, host::hex(hostName) + ' ' + std::to_string(port) + (tls ? " 1" : " 0")});
  return 1;
}

size_t WiFiClient::write(uint8_t c) {
  host::spend(1);
  if (socket < 0) return 0;
  net::Socket &link = net::sockets[socket];
  if (link.state == link.SENDING && net::endsWithBlankLine(link.sent += c)) {
    std::string due = host::ask("request", link.peer + ' ' + host::hex(link.sent.substr(0, link.sent.find('\n'))));
    link.state = link.WAITING;
    if (due != "never") link.answerDue = strtoull(due.c_str(), nullptr, 10);
  }
  return 1;
}

int WiFiClient::available() {
  yield();
  if (socket < 0) return 0;
  net::Socket &link = net::sockets[socket];
  if (link.state == link.WAITING && host::now >= link.answerDue) {
    link.received = host::unhex(host::ask("response"));
    link.state = link.CLOSED;
  }
  return link.received.size() - link.taken;
}

int WiFiClient::peek() {
  if (!available()) return -1;
  return uint8_t(net::sockets[socket].received[net::sockets[socket].taken]);
}

int WiFiClient::read() {
  int c = peek();
  if (c < 0) return c;
  net::sockets[socket].taken++;
  host::spend(1);
  return c;
}

int WiFiClient::read(uint8_t *buffer, size_t size) {
  size_t count = 0;
  while (count < size && available()) buffer[count++] = read();
  return count;
}

uint8_t WiFiClient::connected() { return available() || (socket >= 0 && net::sockets[socket].state != net::Socket::CLOSED); }

void WiFiClient::stop() {
  if (socket >= 0) net::sockets[socket] = {net::Socket::CLOSED};
  socket = -1;
}

WiFiClient WiFiServer::available(uint8_t *) {
  WiFiClient client;
  uint8_t radio = WiFi.status();
  if (listening && (radio == WL_AP_LISTENING || radio == WL_CONNECTED) && !host::visitors.empty()) {
    client.socket = net::add({net::Socket::CLOSED, "", "", host::visitors.front()});
    host::visitors.pop_front();
  }
  return client;
}
