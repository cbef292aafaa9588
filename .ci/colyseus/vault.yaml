# Half of the tokens are wrong, and the room keeps no seat for a client that drops.
protocol: colyseus
room: vault
join_options: {name: guest}
clients: 4
cohorts:
  commuters:
    churn: {every: 1s}
    steps:
      - send: {type: echo, data: {stamp: "${now}", list: [{a: 1.5}, {a: é}]}}
        await: {type: echo, data: {stampType: number, date: 5000, data: {stamp: "${now}", list: [{a: 1.5}, {a: é}]}}}
        metric: echo_reply
        timeout: 900ms
