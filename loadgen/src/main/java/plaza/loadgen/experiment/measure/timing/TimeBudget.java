package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The time that a piece of work may take, which ends early if the user interrupts. */
public record TimeBudget(long endNanos, BooleanSupplier interrupted) {
    public static TimeBudget of(Duration length, BooleanSupplier interrupted) {
        return new TimeBudget(System.nanoTime() + length.toNanos(), interrupted);
    }

    public long leftNanos() {
        return Math.max(0, endNanos - System.nanoTime());
    }

    public boolean isSpent() {
        return leftNanos() == 0 || interrupted.getAsBoolean();
    }

    /** The first part of what is left. */
    public TimeBudget share(double part) {
        return new TimeBudget(endNanos - (long) (leftNanos() * (1 - part)), interrupted);
    }
}
