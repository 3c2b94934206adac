name: Neither Hint nor the player may mate by dropping a pawn
game: shogi
covers: [shogi-practice.hint.legal, shogi-practice.level.rules]
start: {fen: "kn7/9/1S7/9/9/9/9/9/8K b P 1"}
practice: {seed: 1}
steps:
  - hint
  - reject: P*9b
