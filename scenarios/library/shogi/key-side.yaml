name: The side to move is part of the key
game: shogi
covers: [shogi.key.distinct]
steps:
  - play: 2h3h 8b7b 3h4h 7b8b 4h2h
