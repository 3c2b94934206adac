name: An unknown code takes no seat
game: chess
covers: [robokade.join.unknown-code, robokade.mcp.error-shape]
actors: [agent]
steps:
  - request: {tool: join_match, as: agent, json: {code: ZZZZZ-00000, name: Touchmove Probe}}
  - expect: {response: {error: any}}
