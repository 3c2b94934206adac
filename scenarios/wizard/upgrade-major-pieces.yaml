name: A rook becomes a cannon, and a queen a phoenix
game: wizard
covers: [wizard.upgrade.form]
steps:
  - play: a4 a5 Ra3 Ra6 Rc3 Rc6 Rc4 Rc5 e3 e6 Qf3 Qf6 Qf4 Qf5 c4=T c5=T h3 h6 f4=E f5=E
  - expect:
      fen: 1nb1kbnr/1ppp1pp1/4p2p/p1t2e2/P1T2E2/4P2P/1PPP1PP1/1NB1KBNR w Kk - 0 11
