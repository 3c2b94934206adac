name: The piece put back on its selector is no victim of the next move
game: chess
covers: [openchess.promotion.complete]
steps:
  # The bishop on a3 could take on c1, the selector of a bishop.
  - play: b4 e6 b5 Ba3 b6 h6 bxc7 h5 cxb8=B Bb4
