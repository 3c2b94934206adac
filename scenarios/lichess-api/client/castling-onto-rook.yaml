name: Castling is written as a move onto the rook
game: chess
covers: [lichess-api.client.castling]
mock: {moves: e4 d6 d4 e5 dxe5 dxe5 Qxd8+ Kxd8 Nc3 a6 Be3 h6, castling: rook}
steps:
  - play: O-O-O+
  - bot-moves: 1
