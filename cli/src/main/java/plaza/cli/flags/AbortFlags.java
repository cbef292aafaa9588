package plaza.cli.flags;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import plaza.engine.text.InputException;
import plaza.loadgen.report.threshold.EarlyFailure;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.ForwardingSupervisor;
import plaza.loadgen.run.Supervisor;

/** The flag that ends a run as soon as it is sure to fail. A command calls {@link #check} before anything runs. */
public final class AbortFlags {
    private static final String FLAG = "--abort-on-fail";

    @Option(names = FLAG, description = "End a run as soon as one of its thresholds can no longer hold.")
    boolean isOn;

    private List<EarlyFailure> failures = List.of();

    /** Throws if the flag could have no effect with these thresholds. */
    public void check(List<Threshold> thresholds) {
        if (!isOn) {
            return;
        }
        failures = thresholds.stream()
                .flatMap(threshold -> EarlyFailure.of(threshold).stream())
                .toList();
        if (failures.isEmpty()) {
            throw new InputException(
                    FLAG + " needs a threshold that can fail before the end: an upper limit on a counter, on a"
                            + " max, or on a percentile of frame_latency or join_time. Add one, such as --threshold 'divergences==0'.");
        }
    }

    public Supervisor applyTo(Supervisor supervisor) {
        return new ForwardingSupervisor(supervisor) {
            @Override
            public List<EarlyFailure> abortsOn() {
                return failures;
            }
        };
    }

    /** What makes another process end its run in the same way. */
    public Stream<String> asArguments() {
        return isOn
                ? Stream.concat(Stream.of(FLAG), failures.stream().map(failure -> "--threshold=" + failure.threshold()))
                : Stream.empty();
    }
}
