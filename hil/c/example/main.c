/* The first screens of an OpenChess board, with the test link: set-up guidance, then the menu. */
#include "../touchmove_link.h"
#include "board.h"

#define HOME 0xffff00000000ffffull
#define WHITE 0x50000000u
#define RED 0x00500000u
#define BLUE 0x00000050u

enum { E4 = 28, D5 = 35 };

static void draw(uint64_t magnets) {
    static uint32_t colours[64];
    uint64_t missing = HOME & ~magnets;
    for (int square = 0; square < 64; square++) {
        colours[square] = !(missing >> square & 1) ? 0 : square < 16 ? WHITE : RED;
    }
    if (!missing) colours[D5] = WHITE, colours[E4] = BLUE;
    board_show(colours);
    tm_link_frame(colours);
}

int main(void) {
    board_start();
    tm_link_open();
    board_print("Set up the pieces\r\n");
    uint64_t drawn = 0;
    draw(drawn);
    for (;;) {
        uint64_t magnets = tm_link_scan(board_scan());
        if (magnets != drawn) draw(drawn = magnets);
        board_wait(20000);
    }
}
