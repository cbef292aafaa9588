# How long a chat line takes to reach everyone else, on good links and on mobile ones.
#   plaza loadgen ws://127.0.0.1:3000/ --scenario examples/scenarios/json/chat.yaml
protocol: json
clients: 20
duration: 10s
cohorts:
  talkers:
    share: 3
    steps:
      - &listen
        listen: {type: chat}
        unless: {from: "${client}"}
        since: sent
        metric: chat_delay
      - every: 1s
        send: {type: chat, from: "${client}", sent: "${now}", line: Hello}
  mobile:
    share: 1
    link: {latency: 80ms, jitter: 20ms, loss: 1%}
    steps: [*listen]
thresholds:
  - talkers:chat_delay.p99<200ms
  - mobile:chat_delay.p50<250ms
