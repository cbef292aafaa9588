package plaza.loadgen.report.model;

/** The ways in which a run counts its clients. A client is in each count at most once. */
public enum Clients implements Category {
    REQUESTED,
    JOINED,
    REFUSED,
    /** Had a stall. This and the counts below are kept by {@link Tally#finish}. */
    STALLED,
    REBUILT,
    DIVERGED,
    /** Had a stall, a rebuild or a divergence. */
    AFFECTED
}
