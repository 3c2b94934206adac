name: Each kind of piece gives check (White)
game: shogi
covers: [shogi.check.attack]
start: {fen: "8k/9/9/9/9/9/9/9/4K4 w rbgsnlp 1"}
steps:
  - play: P*5h
  - expect:
      check: true
  - play: 5i5h N*6f
  - expect:
      check: true
  - play: 5h5g L*5c
  - expect:
      check: true
  - play: 5g6f S*6e
  - expect:
      check: true
  - play: 6f6e G*6d
  - expect:
      check: true
  - play: 6e6d B*9g
  - expect:
      check: true
  - play: 6d6c R*6i
  - expect:
      check: true
