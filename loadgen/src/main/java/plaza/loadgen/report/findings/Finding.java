package plaza.loadgen.report.findings;

/** One thing that a report shows, with its evidence and its fix in {@code text}. */
public record Finding(Cause cause, String text) {}
