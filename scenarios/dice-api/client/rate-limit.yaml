name: The service limits the rate
game: dice
covers: [dice-api.client.backoff]
steps:
  # Only the routes that the service limits. Retry-After comes three times, since a hasty bot may be
  # held up once by a busy machine, and so seem patient.
  - fault:
      - rate-limit,on=/bot/anon,times=2
      - rate-limit,on=/bot/register,times=2
      - bare-rate-limit,on=/bot/challenge$,times=1
      - rate-limit,on=/bot/challenge$,times=1
      - bare-rate-limit,on=/bot/seeks$,times=1
      - rate-limit,on=/bot/seeks$,times=1
  - bot-moves: 1
