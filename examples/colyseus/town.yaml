# Loads a Colyseus room named town, which answers each "move" with a "moved". Put in your own room and messages.
#   plaza loadgen ws://127.0.0.1:2567/ --scenario examples/colyseus/town.yaml
protocol: colyseus
room: town
join_options: {name: "player-${client}"}
clients: 20
duration: 10s
cohorts:
  movers:
    share: 2
    steps:
      - every: 100ms
        send: {type: move, data: {x: "${client}", y: "${seq}", seq: "${seq}"}}
        await: {type: moved, data: {seq: "${seq}"}}
        timeout: 250ms
        metric: move_reply
  followers: {share: 1, bot: Follower.java}
  commuters: {share: 1, churn: {every: 2s}}
thresholds: [move_reply.p50<100ms, divergences==0, seats_lost==0]
