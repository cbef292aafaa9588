# yaml-language-server: $schema=../../docs/scenario.schema.json
# Players who walk, shoot and chat, with no code. Try it with: plaza simulate --scenario players.yaml
server: {world: Arena.java}
clients: 32
duration: 20s

cohorts:
  players:
    steps:
      - listen: {event: chat}
        unless: {name: arena}
        since: line
        metric: chat_delay
      - send: {command: move, angle: 1.5}
      - wait: 1s..3s
      - send: {command: stop}
      - every: 500ms
        send: {command: shoot, angle: 0}
        await: {shot: "${seq}"}    # a hit or a miss: the arena counts each player's shots
        timeout: 2s
        metric: shot_reply
      - every: 10s
        send: {command: say, line: "${now:text}"}

thresholds:
  - shot_reply.p99<500ms
  - chat_delay.p99<300ms
  - timeouts==0
