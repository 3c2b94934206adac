name: An agent talks to its player
game: chess
covers: [robokade.role.play-chat]
actors: [agent]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - expect: {event: {as: agent, json: {yourTurn: true}}, clause: robokade.update.turn}
  - request: {tool: say, as: agent, json: {text: Good luck!}}
  - expect: {response: {error: none}}
