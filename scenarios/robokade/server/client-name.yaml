name: Joining without a name
game: chess
covers: [robokade.join.client-name]
actors: [agent]
mock: {seats: "agent,bot:easy"}
steps:
  - request: {tool: join_match, as: agent, json: {code: $code}}
  - expect:
      response: {error: {not: INVALID_ARGUMENTS}}
      or-skip: the tool's schema requires a name, as the spec also says
  - expect: {response: {error: none}}
