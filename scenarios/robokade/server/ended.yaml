name: An ended seat says why
game: chess
covers: [robokade.end.reason]
actors: [agent]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - expect: {event: {as: agent, json: {yourTurn: true}}, clause: robokade.update.turn}
  - request: {tool: leave, as: agent}
  - request: {tool: act, as: agent, json: {name: move, args: {move: e2e4}}}
  - expect: {response: {error: ENDED, body: {$like: "{*"}}, or-skip: the server does not answer ENDED in JSON}
  - expect: {response: {json: {reason: {$type: string}, reasonText: {$type: string}}}}
