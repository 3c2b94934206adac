name: A history entry ends with the strike's mark, the rebirth, then the check (Black)
game: wizard
covers: [wizard.history.san, wizard.history.powers]
start: {fen: 1k6/8/8/3h4/r2E3K/8/8/8 b - - 0 1}
steps:
  - play: d5d4
  - expect:
      notation: Hxd4!~d2=P+
