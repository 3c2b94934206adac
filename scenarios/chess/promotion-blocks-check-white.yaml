name: A promotion may block a check (White)
game: chess
covers: [chess.promotion.choice, chess.check.evade]
start: {fen: K6r/3P1P2/8/8/8/8/8/7k w - - 0 1}
steps:
  - expect:
      legal: [a8a7, a8b7, d7d8q, d7d8r, d7d8b, d7d8n, f7f8q, f7f8r, f7f8b, f7f8n]
