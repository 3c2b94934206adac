name: A move out of turn
game: chess
covers: [robokade.act.turn]
actors: [agent, other]
mock: {seats: ["agent,bot:easy", "agent,agent"]}
steps:
  # A server that takes no move at all would refuse these too.
  - request: {tool: join_match, as: other, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - expect: {event: {as: other, json: {yourTurn: true}}, clause: robokade.update.turn}
  - request: {tool: act, as: other, json: {name: move, args: {move: e2e4}}}
  - expect: {response: {error: none}, or-skip: the server does not take the move e2e4}
  # The agent has the second seat, and the first stays empty.
  - request: {tool: join_match, as: agent, json: {code: $code3, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - request: {tool: act, as: agent, json: {name: move, args: {move: e2e4}}}
  - expect: {response: {error: any}}
  - request: {tool: act, as: agent, json: {name: move, args: {move: e7e5}}}
  - expect: {response: {error: any}}
