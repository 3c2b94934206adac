name: A drop needs an empty square
game: shogi
covers: [shogi.drop.empty-square]
steps:
  - play: 7g7f 3c3d 8h2b+ 3a2b
  - reject: {move: [B*5c, B*8b, B*5g], because: shogi.drop.empty-square}
  - play: 1g1f
  - reject: {move: [B*5g, B*5c], because: shogi.drop.empty-square}
