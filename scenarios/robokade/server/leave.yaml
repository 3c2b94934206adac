name: An agent that has left plays no more
game: chess
covers: [robokade.end.leave]
actors: [agent]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - expect: {event: {as: agent, json: {yourTurn: true}}, clause: robokade.update.turn}
  - request: {tool: leave, as: agent}
  - expect: {response: {error: [none, ENDED]}}
  - request: {tool: act, as: agent, json: {name: move, args: {move: e2e4}}}
  - expect: {response: {error: any}}
