name: It is pawn-drop mate when the only capturer is pinned (Black)
game: shogi
covers: [shogi.drop.pawn-mate, shogi.drop.other-mates]
start: {fen: "kg2R4/9/1G7/9/9/9/9/9/8K b LPsp 1"}
steps:
  - reject: {move: P*9b, because: shogi.drop.pawn-mate}  # a piece in hand cannot block a pawn's check
  - play: L*9b
  - expect:
      outcome: {winner: black, reason: checkmate}
