package plaza.loadgen.report.model;

/** A heading under which every {@link Tally} keeps one sum, beside its counters. */
public sealed interface Category extends Keyed permits Clients, ClientTime, RebuildCause, RebuildReason {}
