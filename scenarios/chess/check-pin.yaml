name: A pinned piece moves only along the pin
game: chess
covers: [chess.check.pin]
steps:
  - play: e4 e5 Nc3 Bb4 d3 Nc6 Qh5 d6
  - reject: {move: [c3d5, c3e2], because: chess.check.pin}
  - play: Bd2
  - reject: {move: [f7f6, f7f5], because: chess.check.pin}
  - play: Bxc3 a3 Ba5
  - reject: {move: d2e3, because: chess.check.pin}
  - expect:
      includes: [d2c3, d2b4, d2a5]
