/* The touchmove test link for RP2040 firmware in C or C++. See docs/link.md.
 *
 * Include it in one source file. It needs no library, only the chip's timer running. With no host
 * on the probe each call returns at once, so it can stay in a release build.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0 */
#ifndef TOUCHMOVE_LINK_H
#define TOUCHMOVE_LINK_H

#include <stdbool.h>
#include <stdint.h>

#define TM_WATCHDOG_SCRATCH0 (*(volatile uint32_t *)0x4005800cu)
#define TM_TIMER_MICROS (*(volatile uint32_t *)0x40054028u)
#define TM_HOST_PRESENT 0x564f4d54u /* "TMOV" */

typedef struct {
    const char *name;
    volatile uint8_t *buffer;
    uint32_t size, write, read, flags;
} tm_channel;

/* An RTT control block with one channel each way. The host looks for this symbol. */
typedef struct {
    char id[16];
    uint32_t up_count, down_count;
    tm_channel up, down;
} tm_control_block;
volatile tm_control_block _SEGGER_RTT;

static struct {
    bool open, started, forget, injected;
    uint64_t magnets;
    uint32_t millis, counted_micros;
    uint8_t up[1024], down[64];
} tm_state;

static inline void tm_put(uint32_t value, int bytes) {
    volatile tm_channel *up = &_SEGGER_RTT.up;
    for (; bytes > 0; bytes--, value >>= 8) {
        uint32_t next = (up->write + 1) % sizeof tm_state.up;
        while (next == up->read) {}
        up->buffer[up->write] = (uint8_t)value;
        up->write = next;
    }
}

static inline uint8_t tm_get(void) {
    volatile tm_channel *down = &_SEGGER_RTT.down;
    while (down->read == down->write) {}
    uint8_t byte = down->buffer[down->read];
    down->read = (down->read + 1) % sizeof tm_state.down;
    return byte;
}

/* Starts a report: its kind, its length and the time. `length` more bytes must follow. */
static inline void tm_begin(char kind, uint32_t length) {
    uint32_t passed = (TM_TIMER_MICROS - tm_state.counted_micros) / 1000;
    tm_state.counted_micros += passed * 1000;
    tm_state.millis += passed;
    tm_put((uint8_t)kind, 1);
    tm_put(4 + length, 2);
    tm_put(tm_state.millis, 4);
}

/* Waits for one command and carries it out. */
static inline void tm_obey(void) {
    uint8_t kind = tm_get();
    uint32_t length = tm_get();
    length |= (uint32_t)tm_get() << 8;
    uint64_t value = 0;
    for (uint32_t at = 0; at < length; at++) {
        uint64_t byte = tm_get();
        if (at < 8) value |= byte << 8 * at;
    }
    if (kind == 'M') tm_state.injected = true, tm_state.magnets = value;
    if (kind == 'S') tm_state.started = true, tm_state.forget = value & 1;
}

static inline void tm_open_channel(volatile tm_channel *channel, uint8_t *buffer, uint32_t size) {
    channel->name = "touchmove-link";
    channel->buffer = buffer;
    channel->size = size;
    channel->write = 0;
    channel->read = 0;
    channel->flags = 2; /* Wait when full. */
}

/* Call it once, early. If it returns true, erase any saved game: a new scenario is starting. */
static inline bool tm_link_open(void) {
    tm_state.open = TM_WATCHDOG_SCRATCH0 == TM_HOST_PRESENT;
    TM_WATCHDOG_SCRATCH0 = 0;
    if (!tm_state.open) return false;

    tm_open_channel(&_SEGGER_RTT.up, tm_state.up, sizeof tm_state.up);
    tm_open_channel(&_SEGGER_RTT.down, tm_state.down, sizeof tm_state.down);
    _SEGGER_RTT.up_count = _SEGGER_RTT.down_count = 1;
    /* The id comes last, and from reversed text, so that a search of RAM finds only a whole block. */
    for (int at = 15; at >= 0; at--) _SEGGER_RTT.id[at] = at < 10 ? "TTR REGGES"[9 - at] : 0;

    tm_begin('h', 2);
    tm_put(1, 1); /* The version. */
    tm_put(0, 1); /* None of the optional parts. */
    while (!tm_state.started) tm_obey();
    tm_state.millis = 0;
    tm_state.counted_micros = TM_TIMER_MICROS;
    return tm_state.forget;
}

/* Pass every raw scan through it, and act on what it returns. Bit 0 is a1, 7 is h1 and 63 is h8. */
static inline uint64_t tm_link_scan(uint64_t scanned) {
    if (!tm_state.open) return scanned;
    while (_SEGGER_RTT.down.read != _SEGGER_RTT.down.write) tm_obey();
    tm_begin('s', 8);
    tm_put((uint32_t)scanned, 4);
    tm_put((uint32_t)(scanned >> 32), 4);
    return tm_state.injected ? tm_state.magnets : scanned;
}

/* Call it with every frame that goes to the LEDs: 0xWWRRGGBB for each square, from a1 to h8. */
static inline void tm_link_frame(const uint32_t colours[64]) {
    if (!tm_state.open) return;
    tm_begin('f', 256);
    for (int square = 0; square < 64; square++) {
        uint32_t colour = colours[square];
        tm_put((colour >> 16 & 0xff) | (colour & 0xff00ff00) | (colour & 0xff) << 16, 4);
    }
}

#endif
