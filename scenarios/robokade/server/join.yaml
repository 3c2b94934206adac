name: A fresh code takes the seat
game: chess
covers: [robokade.join.seat, robokade.join.tag, robokade.join.role]
actors: [agent]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}}
  - expect: {response: {json: {tag: {$like: "AG-????"}}}, clause: robokade.join.tag}
  - expect: {response: {json: {role: play}}, clause: robokade.join.role}
