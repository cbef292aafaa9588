# yaml-language-server: $schema=../../docs/scenario.schema.json
# Players on bad links, over UDP. Loss alone must never force a rebuild.
transport: udp
clients: 100
duration: 30s

cohorts:
  wifi:
    share: 70
    link: {loss: 1%, latency: 15ms, jitter: 10ms}
  train:
    share: 30
    link: {loss: 10%, latency: 70ms, jitter: 40ms, reorder: 2%, duplicate: 1%, bandwidth: 64KiB}

thresholds:
  - divergences==0
  - rebuilds==0
  - wifi:input_latency.p99<300ms
