name: Submitting without a token
game: chess
covers: [robokade.submit.token]
actors: []
steps:
  - request: {post: /api/submit, json: {files: {}}}
  - expect: {response: {status: {not: [404, 405, 501]}}, or-skip: the server does not offer the route}
  - expect: {response: 4xx}
  - request: {get: /api/submissions}
  - expect: {response: {status: {not: [404, 405, 501]}}, or-skip: the server does not offer the route}
  - expect: {response: 4xx}
