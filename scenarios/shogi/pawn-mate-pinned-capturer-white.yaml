name: It is pawn-drop mate when the only capturer is pinned (White)
game: shogi
covers: [shogi.drop.pawn-mate, shogi.drop.other-mates]
start: {fen: "k8/9/9/9/9/9/7g1/9/4r2GK w SPlp 1"}
steps:
  - reject: {move: P*1h, because: shogi.drop.pawn-mate}  # a piece in hand cannot block a pawn's check
  - play: L*1h
  - expect:
      outcome: {winner: white, reason: checkmate}
