name: A history entry ends with the strike's mark, the rebirth, then the check (White)
game: wizard
covers: [wizard.history.san, wizard.history.powers]
start: {fen: 8/8/8/R2e3k/3H4/8/8/1K6 w - - 0 1}
steps:
  - play: d4d5
  - expect:
      notation: Hxd5!~d7=P+
