name: A coach's seat
game: chess
covers: [robokade.role.coach-seat, robokade.role.coach-only]
actors: [coach]
mock: {seats: "human:coach,bot:easy"}
steps:
  - request: {tool: join_match, as: coach, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: none}, clause: robokade.join.seat}
  - expect: {response: {json: {role: coach}}, clause: robokade.join.role}
  - expect: {response: {json: {seat: c0, coachOf: p0}}}
  - expect: {event: {as: coach, json: {observation: {$absent: false}}}, or-skip: the coach is shown no game}
  - expect: {response: {json: {yourTurn: {$not: true}}}}
  - request: {tool: act, as: coach, json: {name: move, args: {move: e2e4}}}
  - expect: {response: {error: COACH_ONLY}, clause: robokade.role.coach-only}
  - request: {tool: say, as: coach, json: {text: Good luck!}}
  - expect: {response: {error: none}, clause: robokade.role.play-chat}
