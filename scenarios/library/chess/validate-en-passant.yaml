name: An en-passant square that no pawn has just skipped is not valid
game: chess
covers: [chess.validate.unreachable]
steps:
  - invalid:
      - 4k3/8/4n3/3Pp3/8/8/8/4K3 w - e6 0 1  # it is occupied
      - 4k3/4n3/8/3Pp3/8/8/8/4K3 w - e6 0 1  # so is the square that the pawn left
      - 4k3/8/8/8/3pP3/8/8/4K3 w - e3 0 1  # the pawn is of the side to move
