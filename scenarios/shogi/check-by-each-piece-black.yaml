name: Each kind of piece gives check (Black)
game: shogi
covers: [shogi.check.attack]
start: {fen: "4k4/9/9/9/9/9/9/9/K8 b RBGSNLP 1"}
steps:
  - play: P*5b
  - expect:
      check: true
  - play: 5a5b N*4d
  - expect:
      check: true
  - play: 5b5c L*5g
  - expect:
      check: true
  - play: 5c4d S*4e
  - expect:
      check: true
  - play: 4d4e G*4f
  - expect:
      check: true
  - play: 4e4f B*1c
  - expect:
      check: true
  - play: 4f4g R*4a
  - expect:
      check: true
