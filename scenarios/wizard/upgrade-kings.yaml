name: A king becomes a stag
game: wizard
covers: [wizard.upgrade.form]
steps:
  - play: d3 e6 Kd2 Ke7 Kc3 Kf6 Kc4 Kf5 a3 a6 h3 h6 c4=G f5=G
  - expect:
      fen: rnbq1bnr/1ppp1pp1/p3p2p/5g2/2G5/P2P3P/1PP1PPP1/RNBQ1BNR w - - 0 8
