"""What bench/run runs. A trial measures one contestant once, and a row is a ratio between trials of one round."""


class Refusal(Exception):
    """A measurement that could not be made, or that would not be fair."""
