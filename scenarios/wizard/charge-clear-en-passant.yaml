name: A field is cleared when its pawn is taken en passant
game: wizard
covers: [wizard.charge.clear]
steps:
  - play: a3 d5 a4 d4 c4 dxc3
  - expect:
      charge: [0, 0, 0, 0]
