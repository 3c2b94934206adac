/* A program that never waits: it searches, sorts and sums, prints one checksum, and sleeps. */
#include <stdint.h>

#define REG(address) (*(volatile uint32_t *)(address))
enum { ROUNDS = 600, COUNT = 256, QUEENS = 8 };

static uint32_t words[COUNT];

static uint32_t count_queens(uint32_t files, uint32_t left, uint32_t right) {
    const uint32_t all = (1 << QUEENS) - 1;
    uint32_t found = files == all;
    for (uint32_t open = all & ~(files | left | right); open; open &= open - 1) {
        uint32_t file = open & -open;
        found += count_queens(files | file, (left | file) << 1, (right | file) >> 1);
    }
    return found;
}

static void fill_and_sort(uint32_t seed) {
    for (int count = 0; count < COUNT; count++) {
        seed = seed * 1664525 + 1013904223;
        int place = count;
        for (; place > 0 && words[place - 1] > seed; place--) words[place] = words[place - 1];
        words[place] = seed;
    }
}

static uint32_t crc32(uint32_t crc, const uint8_t *bytes, uint32_t length) {
    while (length--) {
        crc ^= *bytes++;
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
    }
    return crc;
}

int main(void) {
    uint32_t sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        fill_and_sort(sum);
        sum = crc32(sum, (const uint8_t *)words, sizeof words) + count_queens(0, sum & 1, 0);
    }
    REG(0x4000c000) &= ~(1 << 22);                  /* UART0 comes out of reset, */
    REG(0x40008048) = 1 << 11;                      /* and is given a clock. */
    REG(0x40034024) = 1, REG(0x4003402c) = 0x70, REG(0x40034030) = 0x101;
    for (int shift = 28; shift >= 0; shift -= 4) REG(0x40034000) = "0123456789abcdef"[sum >> shift & 15];
    REG(0x40034000) = '\n';
    for (;;) __asm__ volatile("wfi");
}
