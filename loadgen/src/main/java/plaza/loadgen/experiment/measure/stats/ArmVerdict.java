package plaza.loadgen.experiment.measure.stats;

/** How one arm compares with another. */
public enum ArmVerdict {
    BETTER,
    WORSE,
    /** The whole interval is within the margin. */
    NO_DIFFERENCE,
    INCONCLUSIVE
}
