name: The hands are part of the key
game: shogi
covers: [shogi.key.distinct]
start: 8k/9/9/9/9/9/9/9/K8 b 2P 1
steps:
  - play: P*1b 1a1b 9i8i 1b2b 8i9i 2b1a
