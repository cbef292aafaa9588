package plaza.loadgen.experiment.capacity;

import java.util.List;

/**
 * All the trials of one number of clients. A trial can fail by chance, when something else takes the machine, so no
 * single one decides.
 */
record Standing(int clients, List<Trial> trials) {
    private static final int LEAD_TO_PASS = 2;

    /** With a lead of two, and one trial in ten failing by chance, one search in twenty would end far too low. */
    private static final int LEAD_TO_FAIL = 3;

    /** A number that is undecided after this many trials fails too often to be relied on. */
    private static final int MOST_TRIALS = 6;

    int passes() {
        return (int) trials.stream().filter(Trial::passed).count();
    }

    int failures() {
        return trials.size() - passes();
    }

    boolean isSettled() {
        return hasPassed() || failures() - passes() >= LEAD_TO_FAIL || trials.size() >= MOST_TRIALS;
    }

    /** Whether it passes for now. Until it is settled, more trials may change that. */
    boolean isPassing() {
        return isSettled() ? hasPassed() : passes() > failures();
    }

    Trial lastFailure() {
        return trials.stream()
                .filter(trial -> !trial.passed())
                .reduce((first, second) -> second)
                .orElseThrow();
    }

    private boolean hasPassed() {
        return passes() - failures() >= LEAD_TO_PASS;
    }
}
