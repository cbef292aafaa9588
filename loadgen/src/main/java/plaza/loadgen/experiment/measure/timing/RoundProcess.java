package plaza.loadgen.experiment.measure.timing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.server.ChildJvm;

/** A {@link Round} in a fresh JVM, which has this one's class path and flags. The child answers in one line. */
public final class RoundProcess {
    private static final String PREFIX = "plaza-round ";
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Set<Integer> SIGNALLED = Set.of(130, 143);
    private static final long POLL_MILLIS = 20;

    private final Process process;
    private final Thread errors;
    private final Thread reader = new Thread(this::read, "plaza-round");
    private final BlockingQueue<String> answer = new ArrayBlockingQueue<>(1);

    private RoundProcess(List<String> program) {
        try {
            process = ChildJvm.running(program).start();
        } catch (IOException e) {
            throw new InputException("Cannot start another JVM to time the tick in: " + e.getMessage(), e);
        }
        errors = ChildJvm.forwardErrors(process);
        reader.setDaemon(true);
        reader.start();
    }

    /** The child's side. It halts when its standard input ends, even in mid-tick, and so never outlives its parent. */
    public static void answer(RoundPlan plan, PrintWriter out) {
        Thread watcher = new Thread(RoundProcess::haltAtEndOfInput, "plaza-parent");
        watcher.setDaemon(true);
        watcher.start();
        try (RoundTimer timer = new RoundTimer(plan)) {
            // The JVM, or a world's subprocess, may have written half a line.
            out.println("\n" + PREFIX + encode(timer.run()));
            out.flush();
        }
    }

    /** Runs a main class and its arguments that call {@link #answer}. It gives nothing if the budget runs out first. */
    static Optional<Round> run(List<String> program, TimeBudget budget) {
        RoundProcess child = new RoundProcess(program);
        try {
            return child.await(budget).map(RoundProcess::decode);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } finally {
            child.process.destroyForcibly().onExit().join();
        }
    }

    static String encode(Round round) {
        try {
            return MAPPER.writeValueAsString(round);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Round decode(String json) {
        try {
            return MAPPER.readValue(json, Round.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<String> await(TimeBudget budget) throws InterruptedException {
        while (!budget.isSpent()) {
            boolean hasEnded = !reader.isAlive();
            String json = answer.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (json != null) {
                return Optional.of(json);
            }
            // Ctrl-C reaches the child too, perhaps before this process has heard of it.
            if (hasEnded && !(SIGNALLED.contains(process.waitFor()) && isInterruptedSoon(budget))) {
                ChildJvm.drain(errors);
                throw new InputException(
                        "A JVM that was timing the tick ended early, with code " + process.waitFor() + ".");
            }
        }
        return Optional.empty();
    }

    private void read() {
        try {
            process.inputReader(UTF_8).lines().forEach(line -> {
                if (line.startsWith(PREFIX)) {
                    answer.add(line.substring(PREFIX.length()));
                } else if (!line.isBlank()) {
                    System.err.println(line);
                }
            });
        } catch (UncheckedIOException closed) {
            // The child has been stopped, and nothing more can come.
        }
    }

    private static boolean isInterruptedSoon(TimeBudget budget) throws InterruptedException {
        Thread.sleep(10 * POLL_MILLIS);
        return budget.interrupted().getAsBoolean();
    }

    private static void haltAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException parentHasGone) {
            // As good as the end.
        }
        Runtime.getRuntime().halt(0);
    }
}
