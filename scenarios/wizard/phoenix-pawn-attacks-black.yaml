name: A phoenix may not be taken if its pawn would attack the capturer's king (Black)
game: wizard
covers: [wizard.phoenix.king-safety]
start: {fen: r6E/8/8/8/8/4k3/8/7K b - - 0 1}
steps:
  - reject: {move: a8h8, because: wizard.phoenix.king-safety}
