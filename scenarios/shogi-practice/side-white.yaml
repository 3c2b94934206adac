name: As White the board turns, the coordinates stay, and the computer opens
game: shogi
covers: [shogi-practice.side.choice, shogi-practice.side.orientation, shogi-practice.side.coordinates, shogi-practice.ai.reply]
practice: {seed: 7, side: white}
steps:
  - play: 3c3d
  - decide: 2
