name: The Quick match list
game: chess
covers: [robokade.list.queue]
actors: []
steps:
  - request: {get: /api/relay/aq/games}
  - expect: {response: {status: {not: [404, 405, 501]}}, or-skip: the server does not offer the route}
  - expect: {response: {json: {on: {$type: boolean}, games: {$type: list}}}}
