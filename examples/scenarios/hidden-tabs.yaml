# yaml-language-server: $schema=../../docs/scenario.schema.json
# A tenth of the players switch tabs. Each return must cost one quick rebuild, and nobody else may notice.
clients: 200
duration: 45s

cohorts:
  healthy: 85
  hidden: 10
  lunch:
    share: 5
    pause: {after: 3s, for: 30s}

thresholds:
  - divergences==0
  - healthy:rebuilds==0
  - lunch:rebuilds==10
  - hidden:rebuild_time.p50<1s
