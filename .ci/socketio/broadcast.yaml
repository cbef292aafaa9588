protocol: socketio
auth: {name: ada, token: example-token-ada}
clients: 3
duration: 3s
cohorts:
  talkers:
    steps:
      - listen: {event: chat}
        since: data
        metric: chat_delay
      - every: 50ms
        send: {event: chat, data: "${now}"}
