name: En passant must be played at once
game: chess
covers: [chess.en-passant.immediate]
steps:
  - play: e4 a5 e5 d5 Nf3 a4
  - reject: {move: e5d6, because: chess.en-passant.immediate}
  - play: b4 Nc6 Ng1
  - reject: {move: a4b3, because: chess.en-passant.immediate}
