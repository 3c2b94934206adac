name: Two single steps give no chance of en passant
game: chess
covers: [chess.en-passant.immediate, chess.fen.en-passant]
steps:
  - play: e4 d6 e5 d5
  - expect:
      fen: rnbqkbnr/ppp1pppp/8/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3
  - reject: {move: e5d6, because: chess.en-passant.immediate}
