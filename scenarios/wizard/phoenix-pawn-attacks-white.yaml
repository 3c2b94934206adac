name: A phoenix may not be taken if its pawn would attack the capturer's king (White)
game: wizard
covers: [wizard.phoenix.king-safety]
start: {fen: 7k/8/4K3/8/8/8/8/R6e w - - 0 1}
steps:
  - reject: {move: a1h1, because: wizard.phoenix.king-safety}
