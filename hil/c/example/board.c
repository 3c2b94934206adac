#include "board.h"

#define REG(address) (*(volatile uint32_t *)(address))
#define CLOCKS(offset) REG(0x40008000 + (offset))
#define RESETS(offset) REG(0x4000c000 + (offset))
#define FUNCTION(gpio) REG(0x40014004 + 8 * (gpio))
#define PAD(gpio) REG(0x4001c004 + 4 * (gpio))
#define XOSC(offset) REG(0x40024000 + (offset))
#define PLL(offset) REG(0x40028000 + (offset))
#define UART(offset) REG(0x40034000 + (offset))
#define MICROS REG(0x40054028)
#define WATCHDOG_TICK REG(0x4005802c)
#define PIO(offset) REG(0x50200000 + (offset))
#define SIO(offset) REG(0xd0000000 + (offset))

enum { TX = 0, SHIFT_CLOCK = 15, LATCH = 16, LED_DATA = 17, SHIFT_DATA = 25 };
static const uint8_t FILES[8] = {6, 4, 7, 5, 21, 20, 19, 18};

static void release_from_reset(uint32_t blocks) {
    RESETS(0) &= ~blocks;
    while ((RESETS(8) & blocks) != blocks) {}
}

/* 125 MHz from the 12 MHz crystal, and a timer that counts microseconds. */
static void start_clocks(void) {
    XOSC(0x0c) = 64 * 47;
    XOSC(0x00) = 0xfabaa0;
    while (!(XOSC(0x04) >> 31)) {}
    CLOCKS(0x30) = 2;
    release_from_reset(1 << 12);
    PLL(0x08) = 125;
    PLL(0x04) = 0x0c;
    while (!(PLL(0x00) >> 31)) {}
    PLL(0x0c) = 6 << 16 | 2 << 12;
    PLL(0x04) = 0x04;
    CLOCKS(0x3c) = 1;
    CLOCKS(0x48) = 1 << 11;
    WATCHDOG_TICK = 1 << 9 | 12;
}

/* Ten PIO cycles a bit: high for three, the data for three, low for four. */
static void start_leds(void) {
    static const uint16_t program[] = {0x6321, 0x1223, 0x1200, 0x0200};
    for (int slot = 0; slot < 4; slot++) PIO(0x48 + 4 * slot) = program[slot];
    PIO(0xc8) = 15 << 16 | 160 << 8;
    PIO(0xd0) = 1 << 30 | 1 << 17;
    PIO(0xdc) = 1 << 29 | 1 << 26 | LED_DATA << 10 | LED_DATA << 5;
    PIO(0xd8) = 0xe081; /* set pindirs, 1 */
    PIO(0x00) = 1;
    FUNCTION(LED_DATA) = 6;
}

void board_start(void) {
    start_clocks();
    release_from_reset(1 << 5 | 1 << 8 | 1 << 10 | 1 << 21 | 1 << 22); /* Pins, pads, PIO0, timer, UART0. */
    start_leds();

    UART(0x24) = 67, UART(0x28) = 52; /* 115,200 baud. */
    UART(0x2c) = 0x70;
    UART(0x30) = 0x101;
    FUNCTION(TX) = 2;

    SIO(0x24) = 1 << SHIFT_DATA | 1 << SHIFT_CLOCK | 1 << LATCH;
    FUNCTION(SHIFT_DATA) = 5, FUNCTION(SHIFT_CLOCK) = 5, FUNCTION(LATCH) = 5;
    for (int file = 0; file < 8; file++) PAD(FILES[file]) = 0x5a; /* An input with a pull-up. */
}

void board_wait(uint32_t micros) {
    uint32_t start = MICROS;
    while (MICROS - start < micros) {}
}

void board_print(const char *text) {
    for (; *text; text++) {
        while (UART(0x18) & 1 << 5) {}
        UART(0x00) = (uint8_t)*text;
    }
}

static void set_pin(int gpio, int high) {
    SIO(high ? 0x14 : 0x18) = 1u << gpio;
    for (int cycle = 0; cycle < 4; cycle++) __asm__ volatile("nop");
}

static void power_ranks(uint32_t ranks) {
    for (int rank = 0; rank < 8; rank++) {
        set_pin(SHIFT_DATA, ranks >> rank & 1);
        set_pin(SHIFT_CLOCK, 1);
        set_pin(SHIFT_CLOCK, 0);
    }
    set_pin(LATCH, 1);
    set_pin(LATCH, 0);
}

uint64_t board_scan(void) {
    uint64_t magnets = 0;
    for (int rank = 0; rank < 8; rank++) {
        power_ranks(1u << rank);
        board_wait(100);
        uint32_t low = ~SIO(0x04), files = 0;
        for (int file = 0; file < 8; file++) files |= (low >> FILES[file] & 1) << file;
        magnets |= (uint64_t)files << 8 * rank;
    }
    power_ranks(0);
    return magnets;
}

void board_show(const uint32_t colours[64]) {
    for (int pixel = 0; pixel < 64; pixel++) {
        int file = 7 - pixel / 8, rank = 7 - pixel % 8;
        uint32_t colour = colours[rank * 8 + file];
        while (PIO(0x04) & 1 << 16) {}
        PIO(0x10) = (colour & 0xff00) << 16 | (colour & 0xff0000) | (colour & 0xff) << 8 | colour >> 24;
    }
    board_wait(700); /* The FIFO drains, and the LEDs latch. */
}
