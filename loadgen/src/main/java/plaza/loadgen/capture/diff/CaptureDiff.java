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
    /** Long enough to repay starting a thread, and short enough that few steps wait. */
    private static final long ROUND_NANOS = 5_000_000_000L;

    private record First(int client, long tick, long stepInA, long stepInB) {}

    private final ComparedCapture a;
    private final ComparedCapture b;
    private final Set<Integer> clients = new HashSet<>();
    private final Set<Integer> differingClients = new HashSet<>();
    private long compared;
    private long differing;
    private @Nullable First first;

    private CaptureDiff(ComparedCapture a, ComparedCapture b) {
        this.a = a;
        this.b = b;
    }

    /** Tells {@code progress}, from two threads, the size of each stretch that it reads. */
    public static DiffResult of(Path fileA, Path fileB, DiffMode lens, LongConsumer progress) throws IOException {
        try (ComparedCapture a = new ComparedCapture(fileA, lens, progress);
                ComparedCapture b = new ComparedCapture(fileB, lens, progress)) {
            if (lens == DiffMode.STATE && Encodings.differ(a.firstEncoding(), b.firstEncoding())) {
                a.hashValues();
                b.hashValues();
            }
            CaptureDiff diff = new CaptureDiff(a, b);
            while (!a.hasEnded() || !b.hasEnded()) {
                diff.readRound();
                diff.compareWhatIsCertain();
            }
            return diff.result(lens);
        }
    }

    private void readRound() {
        long untilNanos = Math.min(a.reachedNanos(), b.reachedNanos()) + ROUND_NANOS;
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
        b.tracks.keySet().forEach(a::track);
        a.tracks.forEach((client, ours) -> {
            PendingSteps theirs = b.track(client);
            boolean isInBoth = a.samples(client) && b.samples(client);
            if (isInBoth) {
                compare(client, ours, theirs);
            }
            if (!isInBoth || (b.isCut() && theirs.nextPlace() == Long.MAX_VALUE)) {
                ours.forget();
            }
            if (!isInBoth || (a.isCut() && ours.nextPlace() == Long.MAX_VALUE)) {
                theirs.forget();
            }
        });
    }

    private void compare(int client, PendingSteps ours, PendingSteps theirs) {
        long horizon = Math.min(a.horizonOf(ours), b.horizonOf(theirs));
        for (long place = nextPlace(ours, theirs); place <= horizon; place = nextPlace(ours, theirs)) {
            ours.moveTo(place);
            theirs.moveTo(place);
            clients.add(client);
            compared++;
            if (ours.hash != theirs.hash) {
                differing++;
                differingClients.add(client);
                long tick = Math.min(ours.tick, theirs.tick);
                if (first == null || tick < first.tick() || (tick == first.tick() && client < first.client())) {
                    first = new First(client, tick, ours.step, theirs.step);
                }
            }
        }
    }

    private DiffResult result(DiffMode lens) {
        DiffResult.Difference difference = null;
        if (first != null) {
            DecodedStep.Detail detail = a.pictureAt(first.client(), first.stepInA())
                    .firstDifference(b.pictureAt(first.client(), first.stepInB()));
            difference = new DiffResult.Difference(
                    first.client(), first.tick(), detail.entity(), detail.field(), detail.a(), detail.b());
        }
        DiffResult.Counts counts = new DiffResult.Counts(clients.size(), differingClients.size(), compared, differing);
        return new DiffResult(lens, a.capture, b.capture, difference, counts);
    }

    private static long nextPlace(PendingSteps ours, PendingSteps theirs) {
        return Math.min(ours.nextPlace(), theirs.nextPlace());
    }
}
