package plaza.loadgen.experiment.measure.stats;

/** How one arm compares with another. */
public enum ArmVerdict {
    BETTER,
    WORSE,
    /** Two one-sided tests place the change within the margin. */
    NO_DIFFERENCE,
    INCONCLUSIVE
}
