package plaza.loadgen.report.model;

/** Why the server sent a view again, as its frame header says. */
public enum RebuildCause implements Category {
    DRIFT,
    STALE,
    RESUME
}
