package plaza.loadgen.capture.diff;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads two captures side by side, and compares each client's steps as soon as both have them. */
public final class CaptureDiff {
    /** How much of the run is read at a time. Long enough to repay starting a thread, and short enough that few steps wait. */
    private static final long STRETCH_NANOS = 5_000_000_000L;

    private record FirstMismatch(int client, long tick, long stepInA, long stepInB) {}

    private final ComparedCapture a;
    private final ComparedCapture b;
    private final Set<Integer> clients = new HashSet<>();
    private final Set<Integer> differingClients = new HashSet<>();
    private long compared;
    private long differing;
    private @Nullable FirstMismatch first;

    private CaptureDiff(ComparedCapture a, ComparedCapture b) {
        this.a = a;
        this.b = b;
    }

    /** Tells {@code progress}, from two threads, the size of each stretch that it reads. */
    public static DiffResult of(Path fileA, Path fileB, DiffMode mode, LongConsumer progress) throws IOException {
        try (ComparedCapture a = new ComparedCapture(fileA, mode, progress);
                ComparedCapture b = new ComparedCapture(fileB, mode, progress)) {
            if (mode == DiffMode.STATE && Encodings.differ(a.firstEncoding(), b.firstEncoding())) {
                a.hashValues();
                b.hashValues();
            }
            CaptureDiff diff = new CaptureDiff(a, b);
            while (!a.hasEnded() || !b.hasEnded()) {
                diff.readStretch();
                diff.compareWhatIsCertain();
            }
            return diff.result(mode);
        }
    }

    private void readStretch() {
        long untilNanos = Math.min(a.reachedNanos(), b.reachedNanos()) + STRETCH_NANOS;
        FutureTask<Boolean> other = new FutureTask<>(() -> b.readUntil(untilNanos), true);
        Thread thread = new Thread(other, "plaza-diff");
        thread.setDaemon(true);
        thread.start();
        a.readUntil(untilNanos);
        try {
            other.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The comparison was interrupted.", e);
        }
    }

    private void compareWhatIsCertain() {
        b.pendingByClient.keySet().forEach(a::pendingOf);
        a.pendingByClient.forEach((client, ours) -> {
            PendingSteps theirs = b.pendingOf(client);
            boolean isInBoth = a.samples(client) && b.samples(client);
            if (isInBoth) {
                compare(client, ours, theirs);
            }
            if (!isInBoth || (b.isTruncated() && theirs.nextPlace() == Long.MAX_VALUE)) {
                ours.clear();
            }
            if (!isInBoth || (a.isTruncated() && ours.nextPlace() == Long.MAX_VALUE)) {
                theirs.clear();
            }
        });
    }

    private void compare(int client, PendingSteps ours, PendingSteps theirs) {
        long certainUntil = Math.min(a.certainUntil(ours), b.certainUntil(theirs));
        for (long place = nextPlace(ours, theirs); place <= certainUntil; place = nextPlace(ours, theirs)) {
            ours.moveTo(place);
            theirs.moveTo(place);
            clients.add(client);
            compared++;
            if (ours.hash != theirs.hash) {
                differing++;
                differingClients.add(client);
                long tick = Math.min(ours.tick, theirs.tick);
                if (first == null || tick < first.tick() || (tick == first.tick() && client < first.client())) {
                    first = new FirstMismatch(client, tick, ours.step, theirs.step);
                }
            }
        }
    }

    private DiffResult result(DiffMode mode) {
        DiffResult.Difference difference = null;
        if (first != null) {
            difference = new DiffResult.Difference(
                    first.client(),
                    first.tick(),
                    a.decodeStep(first.client(), first.stepInA())
                            .firstDifference(b.decodeStep(first.client(), first.stepInB())));
        }
        DiffResult.Counts counts = new DiffResult.Counts(clients.size(), differingClients.size(), compared, differing);
        return new DiffResult(mode, a.capture, b.capture, difference, counts);
    }

    private static long nextPlace(PendingSteps ours, PendingSteps theirs) {
        return Math.min(ours.nextPlace(), theirs.nextPlace());
    }
}
