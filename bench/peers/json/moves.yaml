# What k6/moves.js does, as plaza's steps.
protocol: json
compression: false
cohorts:
  players:
    steps:
      - every: 250ms
        send: {type: move, seq: "${seq}", x: 12.5, y: 40.25}
        await: {type: moved, seq: "${seq}"}
        timeout: 2s
        metric: move_reply
