name: A move before Accept
game: chess
covers: [robokade.join.accept]
actors: [agent, other]
mock: {seats: "agent,bot:easy"}
steps:
  # A server that takes no move at all would refuse these too.
  - request: {tool: join_match, as: other, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - expect: {event: {as: other, json: {yourTurn: true}}, clause: robokade.update.turn}
  - request: {tool: act, as: other, json: {name: move, args: {move: e2e4}}}
  - expect: {response: {error: none}, or-skip: the server does not take the move e2e4}
  - request: {post: /_control/seats, json: {game: chess, seats: "agent,bot:easy", accept: false}}
  - expect: {response: 2xx, or-skip: the server opens no seat that awaits Accept}
  - save: {waiting: /code}
  - request: {tool: join_match, as: agent, json: {code: $waiting, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - request: {tool: act, as: agent, json: {name: move, args: {move: e2e4}}}
  - expect: {response: {error: any}}
