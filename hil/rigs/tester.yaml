# A board whose pins are wired to a tester. Add `firmware`, and set `saves` to where that keeps its games.
chip: RP2040
serial: /dev/ttyACM0
tester: /dev/serial/by-id/usb-touchmove_touchmove_tester-if00
saves: 0x101fe000..0x10200000
