protocol: socketio
namespace: /game
auth: {name: ada, token: example-token-ada}
clients: 20
duration: 4s
cohorts:
  players:
    steps:
      - every: 100ms
        send: {event: shoot, ack: "${seq}"}
        await: {ack: "${seq}"}
        timeout: 250ms
        metric: shot_ack
