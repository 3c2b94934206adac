name: A chat line reaches both players
game: chess
covers: [lichess-api.game.chat]
actors: [white, black]
steps:
  - request: {get: "/api/board/game/stream/$game", as: white, stream: true}
  - request: {get: "/api/board/game/stream/$game", as: black, stream: true}
  - request: {post: "/api/board/game/$game/chat", as: white, form: {room: player, text: Good luck}}
  - expect: {response: 200}
  - expect: {event: {as: white, json: {type: chatLine, room: player, text: Good luck}}}
  - expect: {event: {as: black, json: {type: chatLine, room: player, text: Good luck}}}
