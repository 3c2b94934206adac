/* The OpenChess PCB on an RP2040, with no SDK. Squares count from a1 = 0 to h8 = 63. */
#include <stdint.h>

void board_start(void);
void board_wait(uint32_t micros);
void board_print(const char *text);
/* The squares that have a magnet on them. */
uint64_t board_scan(void);
/* Colours are 0xWWRRGGBB. */
void board_show(const uint32_t colours[64]);
