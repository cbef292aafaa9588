# The clients of the row `troublesome`. The rates and the length of the text are also in troublesome.py.
cohorts:
  healthy: 1
  not_reading:
    wedge: {after: 500ms}
  flooding:
    commands:
      - {name: steer, rate: 1000}
  longest_text:
    commands:
      - {name: steer, rate: 4}
      - {name: say, rate: 4, arguments: {line: {min: 4096, max: 4096}}}
