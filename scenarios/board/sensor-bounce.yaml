name: A bouncing sensor is neither a lift nor a placement
game: chess
covers: [openchess.sensor.debounce]
steps:
  - play: e4 e5
  - bounce: {square: g1, scans: 1}
  - bounce: g1
  # Six scans in all, but never three in a row.
  - bounce: {square: g1, times: 3}
  - play: Nf3
