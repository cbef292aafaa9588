protocol: socketio
path: /live
namespace: game
auth: {name: ada, token: example-token-ada}
clients: 1
duration: 4s
cohorts:
  tourists: {bot: Tour.java}
