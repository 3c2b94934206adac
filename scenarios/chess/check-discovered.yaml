name: A piece that steps aside gives check with the one behind it
game: chess
covers: [chess.check.discovered]
steps:
  - play: e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2 Nf6 Nc6+
  - expect:
      check: true
  - reject: {move: b7c6, because: chess.check.evade}
