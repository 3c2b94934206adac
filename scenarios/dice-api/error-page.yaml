name: A turn that meets an error page is not played, and can be sent again
game: dice
covers: [dice-api.move.verdict]
steps:
  - roll: NNN
  - fault: error-page,on=/move,times=2
  - request: {post: /bot/game/$game/move, json: {moves: [g1f3, b1c3, f3g1]}}
  - expect:
      response: {status: 502}
      turn: white
  - play: g1f3 b1c3 f3g1
