protocol: socketio
path: /live/
namespace: /game
auth: {name: ada, token: example-token-ada}
clients: 2
duration: 3s
cohorts:
  quiet: {}
  forgotten:
    steps:
      - send: {event: hang}
