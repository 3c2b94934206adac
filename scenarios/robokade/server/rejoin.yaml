name: Joining without a code gives the seat back
game: chess
covers: [robokade.join.rejoin]
actors: [agent]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - expect: {response: {json: {seat: {$absent: false}}}, or-skip: the server does not name the seat}
  - save: {seat: /seat}
  - request: {tool: join_match, as: agent, json: {name: Touchmove Probe}}
  - expect: {response: {error: none, json: {seat: $seat}}}
