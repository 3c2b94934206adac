/* The start of an OpenChess firmware, with the test link: self-tests, set-up guidance and the menu. */
#include "../touchmove_link.h"
#include "board.h"

#define HOME 0xffff00000000ffffull
#define WHITE 0x50000000u
#define RED 0x00500000u
#define BLUE 0x00000050u

enum { A1 = 0, H2 = 15, E4 = 28, D5 = 35, A7 = 48, H8 = 63 };

static uint32_t colour_of(int square, uint64_t magnets) {
    uint64_t missing = HOME & ~magnets;
    if (!missing) return square == D5 ? WHITE : square == E4 ? BLUE : 0;
    return !(missing >> square & 1) ? 0 : square <= H2 ? WHITE : RED;
}

static void draw(uint64_t magnets) {
    static uint32_t colours[64];
    for (int square = 0; square < 64; square++) colours[square] = colour_of(square, magnets);
    board_show(colours);
    tm_link_frame(colours);
}

static void print_number(int number) {
    char text[] = {'0' + number / 10, '0' + number % 10, 0};
    board_print(text + (number < 10));
}

/* The manual asks for ten self-tests at every boot. */
static void test_itself(void) {
    static const struct { uint64_t magnets; int square; uint32_t colour; } tests[10] = {
        {0, A1, WHITE}, {0, H2, WHITE}, {0, A7, RED},      {0, H8, RED},     {0, E4, 0},
        {1, A1, 0},     {HOME, H8, 0},  {HOME, D5, WHITE}, {HOME, E4, BLUE}, {HOME - 1, D5, 0},
    };
    int passed = 0;
    for (int test = 0; test < 10; test++) {
        int passes = colour_of(tests[test].square, tests[test].magnets) == tests[test].colour;
        passed += passes;
        board_print(passes ? "PASS T" : "FAIL T"), print_number(test + 1), board_print(": a square's colour\r\n");
    }
    board_print("Self-tests complete: "), print_number(passed), board_print("/10 passed\r\n");
}

int main(void) {
    board_start();
    tm_link_open();
    board_print("touchmove's example firmware\r\n");
    test_itself();
    board_print("How to play: put a piece on each lit square\r\n");
    board_wait(20000); /* The last line leaves before the first LED lights. */

    uint64_t drawn = 0;
    draw(drawn);
    for (;;) {
        uint64_t magnets = tm_link_scan(board_scan());
        if (magnets != drawn) draw(drawn = magnets);
        board_wait(20000);
    }
}
