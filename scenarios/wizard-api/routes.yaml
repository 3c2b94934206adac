name: Unknown paths and wrong methods are refused before the token is read
game: wizard
covers: [wizard-api.http.routes]
steps:
  - request: {get: /nowhere, as: nobody}
  - expect:
      response: {status: 404, json: {error: not_found}}
  - request: {get: /move, as: nobody}
  - expect:
      response: {status: 405, json: {error: method_not_allowed}}
