package plaza.loadgen.experiment.measure.timing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.server.ChildJvm;

/** The parent's side of a {@link TickTimer}, which runs in a fresh JVM with this one's class path and flags. */
public final class ArmProcess implements TimedArm {
    private static final Set<Integer> SIGNALLED = Set.of(130, 143);
    private static final long POLL_MILLIS = 20;

    private final Process process;
    private final PrintWriter requests;
    private final BlockingQueue<TickSample> samples = new LinkedBlockingQueue<>();
    private final Thread reader = new Thread(this::read, "plaza-arm");
    private final Thread errors;

    /** Takes the main class and its arguments. */
    public ArmProcess(List<String> program) {
        try {
            process = ChildJvm.running(program).start();
        } catch (IOException e) {
            throw new InputException("Cannot start another JVM to time the tick in: " + e.getMessage(), e);
        }
        errors = ChildJvm.forwardErrors(process);
        requests = new PrintWriter(process.outputWriter(UTF_8), true);
        reader.setDaemon(true);
        reader.start();
    }

    @Override
    public void request(int clients, int ticks, Duration pause) {
        requests.println(clients + " " + ticks + " " + pause.toNanos());
    }

    @Override
    public Optional<TickSample> await(TimeBudget budget) {
        try {
            while (!budget.isSpent()) {
                boolean hasEnded = !reader.isAlive();
                TickSample sample = samples.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (sample != null) {
                    return Optional.of(sample);
                }
                // Ctrl-C reaches the child too, perhaps before this process has heard of it.
                if (hasEnded && !(SIGNALLED.contains(process.waitFor()) && isInterruptedSoon(budget))) {
                    ChildJvm.drain(errors);
                    throw new InputException(
                            "A JVM that was timing the tick ended early, with code " + process.waitFor() + ".");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static boolean isInterruptedSoon(TimeBudget budget) throws InterruptedException {
        Thread.sleep(10 * POLL_MILLIS);
        return budget.interrupted().getAsBoolean();
    }

    private void read() {
        try {
            process.inputReader(UTF_8).lines().forEach(line -> {
                if (line.startsWith(TickSample.PREFIX)) {
                    samples.add(TickSample.parse(line));
                } else if (!line.isBlank()) {
                    System.err.println(line);
                }
            });
        } catch (UncheckedIOException closed) {
            // The child has been stopped, and nothing more can come.
        }
    }
}
