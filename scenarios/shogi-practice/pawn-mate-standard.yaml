name: Standard does not win by pawn-drop mate
game: shogi
covers: [shogi-practice.ai.legal]
start: {fen: "kn7/9/1S7/9/9/9/9/9/8K b P 1"}
steps:
  - practice: {seed: 1, side: white, level: standard}
  - practice: {seed: 2, side: white, level: standard}
  - practice: {seed: 3, side: white, level: standard}
