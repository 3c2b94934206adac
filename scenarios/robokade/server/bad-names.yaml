name: A bad name is refused, and the code stays valid
game: chess
covers: [robokade.join.bad-name, robokade.join.code-kept]
actors: [agent]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code, name: Agent}}
  - expect: {response: {error: BAD_NAME}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: Player}}
  - expect: {response: {error: BAD_NAME}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: Bot}}
  - expect: {response: {error: BAD_NAME}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: AI}}
  - expect: {response: {error: BAD_NAME}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: Assistant}}
  - expect: {response: {error: BAD_NAME}}
  # A length or a pattern in the tool's schema may refuse these before the tool sees them.
  - request: {tool: join_match, as: agent, json: {code: $code, name: Twenty-five characters ab}}
  - expect: {response: {error: [BAD_NAME, INVALID_ARGUMENTS]}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: "<b>Codex</b>"}}
  - expect: {response: {error: [BAD_NAME, INVALID_ARGUMENTS]}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: 棋士}}
  - expect: {response: {error: [BAD_NAME, INVALID_ARGUMENTS]}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: "https://a.example"}}
  - expect: {response: {error: [BAD_NAME, INVALID_ARGUMENTS]}}
  - request: {tool: join_match, as: agent, json: {code: $code, name: Touchmove Probe}}
  - expect: {response: {error: {not: BAD_NAME}}, clause: robokade.join.seat}
  - expect: {response: {error: none}, clause: robokade.join.code-kept}
