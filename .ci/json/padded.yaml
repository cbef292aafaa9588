protocol: json
subprotocols: [game.v2, game.v1]
clients: 5
duration: 2s
cohorts:
  players:
    steps:
      - send: {type: join}
        await: {type: joined, protocol: game.v1}
        timeout: 1s
        metric: join_reply
      - every: 100ms
        send:
          type: move
          seq: "${seq}"
          path: [&leg [north, north, east, east, north, north, east, east], *leg, *leg, *leg, *leg, *leg, *leg, *leg]
        await: {type: moved, seq: "${seq}"}
        metric: move_reply
