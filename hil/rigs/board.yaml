# A whole chessboard, with a person moving the pieces.
chip: RP2040
serial: /dev/ttyACM0
pieces: person
tolerances:
  gesture: 2m
