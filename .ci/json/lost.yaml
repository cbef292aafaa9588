protocol: json
clients: 20
duration: 6s
cohorts:
  players:
    steps:
      - every: 100ms
        send: {type: move, seq: "${seq}"}
        await: {type: moved, seq: "${seq}"}
        timeout: 500ms
        metric: move_reply
