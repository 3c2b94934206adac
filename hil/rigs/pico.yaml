# A bare Pico on the only probe that is attached, with its UART on the probe's own serial port.
chip: RP2040
serial: /dev/ttyACM0
