name: As Black the player moves first, and the computer answers
game: shogi
covers: [shogi-practice.side.choice, shogi-practice.side.orientation, shogi-practice.ai.reply, shogi-practice.seed.kept, shogi-practice.assisted.unaided]
practice: {seed: 7, side: black}
steps:
  - expect:
      practice: {side: black, plies: 0}
  - play: 7g7f
  - decide: 2
