name: No search is made or cancelled without a guest's token
game: chess
covers: [wizard-api.session.required]
actors: []
steps:
  - finally: {post: /cancel, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}}
  - request: {post: /search, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}, form: {minutes: 5}}
  - expect: {response: {status: 401, error: invalid_session}}
  - request: {post: /cancel, as: nobody, headers: {authorization: Bearer 0123456789abcdef0123456789abcdef}, form: {}}
  - expect: {response: {status: 401, error: invalid_session}}
