# Players who move and chat in a Socket.IO namespace:
#   plaza loadgen http://127.0.0.1:3000/game --scenario examples/scenarios/socketio/game.yaml
protocol: socketio
auth: {name: "player-${client}", token: "example-token-player-${client}"}
clients: 20
duration: 10s
cohorts:
  players:
    steps:
      - await: {event: welcome}
        metric: welcome_time
      - every: 250ms
        send: {event: move, data: {x: 1, y: 2}, ack: "${seq}"}
        await: {ack: "${seq}", data: ok}
        timeout: 2s
        metric: move_ack
      - listen: {event: chat}
        since: data.sent
        metric: chat_delay
      - every: 2s
        send: {event: chat, data: {text: Hello, sent: "${now}"}}
thresholds: [move_ack.p99<300ms, chat_delay.p99<300ms, timeouts==0]
