# What client.js does, as plaza's steps.
protocol: colyseus
room: match
cohorts:
  players:
    steps:
      - every: 250ms
        send: {type: steer, data: 1.5}
