name: A game survives a cut stream, an error page and ragged events
game: wizard
clock: 3m
server:
  faults: [crlf, split-characters, heartbeats]
steps:
  - play: c4
  - fault: cut-stream,times=1
  - play: c5
  - fault: error-page,on=/move,times=1
  - play: Nf3
  - fault: none
  - request: {post: /move, form: {game: $game, ply: $ply, move: g8f6}}
  - expect:
      response: {status: 200, json: {ply: 4, turn: 0}}
      charge: [2, 0, 2, 0]
