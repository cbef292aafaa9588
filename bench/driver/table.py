"""Sums a row up over the rounds, and lays the rows out as Markdown."""

from statistics import median

from . import Refusal


def summarise(row, rounds):
    """The median of the rounds' ratios. A trial that was refused in any round refuses the row."""
    summary = {key: getattr(row, key) for key in ("name", "measure", "against", "unit")}
    for results in rounds:
        for trial in row.trials:
            if isinstance(results[trial], Refusal):
                return summary | {"refused": str(results[trial])}
    own = [row.own.of(results) for results in rounds]
    other = [row.other.of(results) for results in rounds] if row.other else None
    if other and min(other) <= 0:
        return summary | {"refused": f"the figure for {row.against} was {min(other):.3g} {row.unit}"}
    values = [a / b for a, b in zip(own, other)] if other else own
    return summary | {
        "value": median(values),
        "values": values,
        "plaza": median(own),
        "other": median(other) if other else None,
    }


def markdown(summaries):
    head = ["Measure", "Against", "Result", "Spread", "plaza", "Other"]
    body = [_cells(summary) for summary in summaries]
    widths = [max(map(len, column)) for column in zip(head, *body)]
    lines = [head, ["-" * width for width in widths], *body]
    return "\n".join("| " + " | ".join(map(str.ljust, cells, widths)) + " |" for cells in lines)


def number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"


def _cells(row):
    suffix = "x" if row["against"] else " " + row["unit"]
    if "refused" in row:
        return [row["measure"], row["against"], "refused", "", "", ""]
    return [
        row["measure"],
        row["against"],
        number(row["value"]) + suffix,
        f"{number(min(row['values']))} to {number(max(row['values']))}" if len(row["values"]) > 1 else "",
        *("" if row[side] is None else f"{number(row[side])} {row['unit']}" for side in ("plaza", "other")),
    ]
