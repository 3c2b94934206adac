name: A knight becomes a lion, and a bishop a jester
game: wizard
covers: [wizard.upgrade.form]
steps:
  - play: Nh3 Nh6 Nf4 Nf5 e3 e6 Bc4 Bc5 f4=H f5=H a3 a6 c4=A c5=A
  - expect:
      fen: rnbqk2r/1ppp1ppp/p3p3/2a2h2/2A2H2/P3P3/1PPP1PPP/RNBQK2R w KQkq - 0 8
