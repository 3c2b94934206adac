name: A refused move leaves rights, en passant and counters alone
game: chess
covers: [chess.move.unchanged]
steps:
  - play: e4 Nf6 e5 d5
  - reject: [e1e3, h1h3, e1g1, a2a5, d1d7]
  - expect:
      fen: rnbqkb1r/ppp1pppp/5n2/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3
  - play: exd6
