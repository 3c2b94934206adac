#include "host.h"

#include <Arduino.h>
#include <cinttypes>
#include <csignal>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

namespace host {

uint64_t now, horizon, magnets, scans;
bool wifiUp;
unsigned idlePolls, callsToTrace;
Wiring wiring;
std::deque<std::string> visitors;

static const rlim_t MEMORY_LIMIT = 256 << 20;
// The processor time that a sketch may use between two Arduino calls. A chip would need many seconds for as much.
static const suseconds_t PATIENCE_MICROS = 300000;

// What millis() reads at power-on.
static uint32_t firstMillis;

static FILE *input;
static int output;
static std::string unsent;

static void flush() {
  for (size_t sent = 0; sent < unsent.size();) {
    ssize_t count = write(output, unsent.data() + sent, unsent.size() - sent);
    if (count < 0) _exit(0);
    sent += count;
  }
  unsent.clear();
}

static std::string receive() {
  static char *line;
  static size_t capacity;
  flush();
  ssize_t length = getline(&line, &capacity, input);
  if (length <= 0) _exit(0);
  return std::string(line, length - 1);
}

void tell(const char *verb, const std::string &arguments) {
  unsent += std::to_string(now) + ' ' + verb + ' ' + arguments + '\n';
  if (unsent.size() > 32 << 10) flush();
}

std::string ask(const char *verb, const std::string &arguments) {
  tell(verb, arguments);
  return receive();
}

void wait() {
  while (now >= horizon) {
    std::string order = ask("wait", std::to_string(scans));
    for (; order.compare(0, 6, "visit ") == 0; order = receive()) visitors.push_back(unhex(order.substr(6)));
    int wifi = 0;
    sscanf(order.c_str(), "run %" SCNu64 " %" SCNu64 " %d", &horizon, &magnets, &wifi);
    wifiUp = wifi;
  }
}

std::string hex(const std::string &bytes) {
  std::string digits(2 * bytes.size(), 0);
  char *next = &digits[0];
  for (uint8_t byte : bytes) {
    *next++ = "0123456789abcdef"[byte >> 4];
    *next++ = "0123456789abcdef"[byte & 15];
  }
  return digits;
}

std::string unhex(const std::string &digits) {
  auto value = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
  std::string bytes;
  for (size_t i = 0; i + 1 < digits.size(); i += 2) bytes += char(value(digits[i]) << 4 | value(digits[i + 1]));
  return bytes;
}

// What the sketch did just before it crashed is the best clue to why.
static void onCrash(int number, siginfo_t *info, void *) {
  if ((number == SIGSEGV || number == SIGBUS) && fetchFlash(info->si_addr)) return;
  flush();
  signal(number, SIG_DFL);
  raise(number);
}

// It counts processor time, so that a busy machine never looks like a hung sketch.
static void onWatchdog(int, siginfo_t *, void *) {
  static uint64_t seen = UINT64_MAX;
  static const char HUNG[] = "0 hung\n";
  if (now == seen) {
    flush();
    _exit(write(output, HUNG, sizeof HUNG - 1) < 0);
  }
  seen = now;
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | flags;
  sigaction(signal, &action, nullptr);
}

static void readBoard() {
  std::string order = receive();
  char *next = &order[strlen("board")];
  auto number = [&] { return strtoul(next, &next, 10); };
  firstMillis = number();
  Wiring &to = wiring;
  for (unsigned *field : {&callsToTrace, &to.shiftData, &to.shiftClock, &to.latch, &to.ledData, &to.poweredLevel, &to.magnetLevel}) {
    *field = number();
  }
  for (unsigned &output : wiring.outputs) output = number();
  for (unsigned &pin : wiring.inputs) pin = number();
}

// The runtime is linked first, so this runs before the constructors of the sketch's globals.
static const struct PowerOn {
  PowerOn() {
    // The sketch's own printf and getchar must not touch the link.
    input = fdopen(dup(STDIN_FILENO), "r");
    output = dup(STDOUT_FILENO);
    close(STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    const rlimit noCore = {0, 0}, memory = {MEMORY_LIMIT, MEMORY_LIMIT};
    setrlimit(RLIMIT_CORE, &noCore);
    setrlimit(RLIMIT_AS, &memory);

    static char spareStack[64 << 10];
    stack_t stack = {};
    stack.ss_sp = spareStack;
    stack.ss_size = sizeof spareStack;
    sigaltstack(&stack, nullptr);
    for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) handle(signal, onCrash, SA_ONSTACK);
    atexit(flush);

    handle(SIGVTALRM, onWatchdog, SA_RESTART);
    const itimerval period = {{0, PATIENCE_MICROS}, {0, PATIENCE_MICROS}};
    setitimer(ITIMER_VIRTUAL, &period, nullptr);
    readBoard();
    wait();
  }
} powerOn;

} // namespace host

unsigned long millis() { return host::poll(), uint32_t(host::firstMillis + host::now / 1000); }
// A board's counter wraps after 71 minutes, where 32-bit subtraction hides it. Here `long` may be wider.
unsigned long micros() { return host::poll(5), 1000ULL * host::firstMillis + host::now; }
void delay(unsigned long ms) { host::spend(uint64_t(uint32_t(ms)) * 1000 + 1); }
void delayMicroseconds(unsigned us) { host::spend(us ? us : 1); }
void yield() { host::poll(); }
void NVIC_SystemReset() { host::ask("reset"); }

int main() {
  for (setup();; yield()) loop();
}
