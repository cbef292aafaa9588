package plaza.loadgen.spec.steps;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.workload.DurationRange;

/** One item of a cohort's steps, for a client that is connected. */
public sealed interface Step {
    /** Sends a message, awaits one, or does both. The next step starts once that is over. */
    record Exchange(
            int line, @Nullable TreeTemplate send, @Nullable Answer answer) implements Step {}

    /** Begins an exchange after each period, while the next steps go on. */
    record Every(Duration period, Exchange exchange) implements Step {}

    record Wait(DurationRange length) implements Step {}

    /** Acts on each message that matches, while the next steps go on. */
    record Listen(
            int line,
            MessagePattern pattern,
            @Nullable MessagePattern unless,
            @Nullable Delay delay,
            Saves saves,
            @Nullable TreeTemplate reply)
            implements Step {}

    /** The message that an exchange awaits, and the histogram of the time until it comes. */
    record Answer(MessagePattern pattern, Duration timeout, Metric metric, Saves saves) {}

    /** Where a message has the instant at which it was sent, and the histogram of the time since. */
    record Delay(String stampPath, Metric metric) {}
}
