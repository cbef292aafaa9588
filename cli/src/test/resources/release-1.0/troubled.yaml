# Every trouble is over before the end and no link has a delay, so nothing is on its way when the clients leave.
server: {world: town, entities: 600, radius: 200, options: {EnterBudgetPerFrame: 10, Workers: 1}}
seed: 7
clients: 6
ramp: 1s
duration: 7s
cohorts:
  healthy: 2
  away: {pause: {after: 1s, for: 4s}}
  behind: {slow: {after: 1s, for: 2s, read: 30%}}
  flaky: {churn: {after: 2s}, drift: {after: 4s}}
  jumpy:
    commands:
      - {name: teleport, rate: 0.5, arguments: {x: random, y: {min: 900, max: 1100}}}
thresholds:
  - healthy:rebuilds==0
  - away:rebuild_time.max<10s
