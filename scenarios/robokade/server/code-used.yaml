name: A second agent cannot use the code
game: chess
covers: [robokade.join.code-used]
actors: [agent, rival]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - request: {tool: join_match, as: rival, json: {code: $code, name: Touchmove Rival}}
  - expect: {response: {error: CODE_USED}}
