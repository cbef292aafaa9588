# yaml-language-server: $schema=../../docs/scenario.schema.json
# The load of bench/soak: about 75 players at once, and 10,800 in an hour.
arrival_rate: 3/s
stay: 10s..40s

x-hunter: &hunter {bot: "class:Hunter"}
cohorts:
  healthy: *hunter
  hidden: *hunter
  slow: *hunter
  wedged: *hunter
  lossy: *hunter
  churn: *hunter
  teleport: *hunter
  drift: *hunter
  talkers:
    steps:
      - every: 2s
        send: {command: say, line: "line ${seq} of ${client}"}
        await: {event: chat, line: "line ${seq} of ${client}"}
        metric: chat_delay

thresholds:
  # Nobody was turned away, and only those who asked for trouble had it.
  - clients.refused==0
  - clients.closed.4002==0
  - events_missed==0
  - healthy:divergences==0
  - healthy:timeouts==0
  - healthy:clients.closed==0
  - healthy:served_share>99%
  - hidden:divergences==0
  - slow:divergences==0
  - lossy:divergences==0
  - lossy:unknown_updates==0
  - churn:divergences==0
  - teleport:divergences==0
  # Each cohort did what it is there for.
  - healthy:hits>0
  - hidden:parked_frames>0
  - slow:stall_run.count>0
  - wedged:clients.closed.1013>0
  - lossy:lost_frames>0
  - churn:reconnects>0
  - server.world_counters.teleports>0
  - drift:divergences>0
  - talkers:chat_delay.count>0
  - talkers:timeouts==0
