name: A seated agent is refused a second seat
game: chess
covers: [robokade.join.one-seat]
actors: [agent]
mock: {seats: ["agent,bot:easy", "agent,bot:easy"]}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - request: {tool: join_match, as: agent, json: {code: $code2, name: Touchmove Probe}}
  - expect: {response: {error: any}}
