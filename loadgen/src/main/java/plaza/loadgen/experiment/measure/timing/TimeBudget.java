package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import plaza.loadgen.run.Supervisor;

/** The time that a piece of work may take, which ends early if the user interrupts. */
public record TimeBudget(LongSupplier clockNanos, long endNanos, BooleanSupplier interrupted) {
    public static TimeBudget of(Duration length, BooleanSupplier interrupted) {
        return new TimeBudget(System::nanoTime, System.nanoTime() + length.toNanos(), interrupted);
    }

    static TimeBudget of(Duration length) {
        return of(length, () -> false);
    }

    public long nowNanos() {
        return clockNanos.getAsLong();
    }

    public long leftNanos() {
        return Math.max(0, endNanos - nowNanos());
    }

    public boolean isSpent() {
        return leftNanos() == 0 || interrupted.getAsBoolean();
    }

    /** Stops a run when this is spent. */
    public Supervisor asSupervisor() {
        return new Supervisor() {
            @Override
            public boolean wantsStop() {
                return isSpent();
            }
        };
    }

    /** The first part of what is left. */
    public TimeBudget share(double part) {
        return new TimeBudget(clockNanos, endNanos - (long) (leftNanos() * (1 - part)), interrupted);
    }
}
