# Each player logs in with a token of their own, joins, and moves four times a second.
#   plaza loadgen ws://127.0.0.1:3000/ --scenario examples/scenarios/json/moves.yaml
protocol: json
data: players.csv                       # name,token
headers: {Authorization: "Bearer ${token}"}
clients: 20
duration: 10s
cohorts:
  players:
    steps:
      - send: {type: join, name: "${name}"}
        await: {type: joined}           # the next message that has these fields
        metric: join_reply
      - every: 250ms                    # keeps its schedule, whether or not answers come
        send: {type: move, seq: "${seq}"}   # alone in a string, a number stays a number
        await: {type: moved, seq: "${seq}"}
        timeout: 2s
        metric: move_reply
thresholds: [move_reply.p99<300ms, timeouts==0]
