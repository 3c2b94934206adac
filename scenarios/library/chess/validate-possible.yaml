name: Positions that a game can reach are valid
game: chess
covers: [chess.validate.possible]
steps:
  - valid:
      - rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
      - rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1
      - rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3
      - rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3
      - r3k3/8/8/8/8/8/8/4K2R b Kq - 99 120
      - 4k3/8/5N2/8/8/8/8/K3R3 b - - 3 40
      - 7k/8/8/8/8/8/8/K7 w - - 0 70
      - 7k/6pp/8/8/8/8/QQQQQQ2/KQQQ4 w - - 0 90
  - play: e4
