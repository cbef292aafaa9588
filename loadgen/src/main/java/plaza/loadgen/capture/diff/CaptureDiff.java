package plaza.loadgen.capture.diff;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.capture.RecordedClients;

/** Reads two captures side by side, and compares each client's steps as soon as both have them. */
public final class CaptureDiff {
    /** How much of the run is read at a time. Long enough to repay starting a thread, and short enough that few steps wait. */
    private static final long STRETCH_NANOS = 5_000_000_000L;

    private record FirstMismatch(StepKind kind, int client, long tick, long stepInA, long stepInB) {
        boolean isBefore(FirstMismatch other) {
            if (tick != other.tick) {
                return tick < other.tick;
            }
            return client != other.client ? client < other.client : kind.compareTo(other.kind) < 0;
        }
    }

    private final ComparedCapture a;
    private final ComparedCapture b;
    private final Set<Integer> clients = new HashSet<>();
    private final Set<Integer> differingClients = new HashSet<>();
    private final DiffResult.Count mirrorsOrFrames = new DiffResult.Count();
    private final DiffResult.Count events = new DiffResult.Count();
    private @Nullable FirstMismatch first;

    private CaptureDiff(ComparedCapture a, ComparedCapture b) {
        this.a = a;
        this.b = b;
    }

    /** Tells {@code progress}, from two threads, the size of each stretch that it reads. */
    public static DiffResult of(Path fileA, Path fileB, DiffMode mode, LongConsumer progress) throws IOException {
        try (ComparedCapture a = new ComparedCapture(fileA, mode, progress);
                ComparedCapture b = new ComparedCapture(fileB, mode, progress)) {
            for (ComparedCapture one : List.of(a, b)) {
                RecordedClients.refuse(
                        one.capture,
                        "so it has no ticks by which to match it with another. Compare the runs' reports with 'plaza compare'.");
            }
            if (mode != DiffMode.BYTES && Encodings.differ(a.firstEncoding(), b.firstEncoding())) {
                a.hashValues();
                b.hashValues();
            }
            CaptureDiff diff = new CaptureDiff(a, b);
            while (!a.hasEnded() || !b.hasEnded()) {
                diff.readStretch();
                mode.stepKinds.forEach(diff::compareWhatIsCertain);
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

    private void compareWhatIsCertain(StepKind kind) {
        b.pendingByClient(kind).keySet().forEach(client -> a.pendingOf(kind, client));
        a.pendingByClient(kind).forEach((client, ours) -> {
            PendingSteps theirs = b.pendingOf(kind, client);
            boolean isInBoth = a.samples(client) && b.samples(client);
            if (isInBoth) {
                compare(kind, client, ours, theirs);
            }
            if (!isInBoth || (b.isTruncated() && theirs.nextPlace() == Long.MAX_VALUE)) {
                ours.clear();
            }
            if (!isInBoth || (a.isTruncated() && ours.nextPlace() == Long.MAX_VALUE)) {
                theirs.clear();
            }
        });
    }

    private void compare(StepKind kind, int client, PendingSteps ours, PendingSteps theirs) {
        DiffResult.Count count = kind == StepKind.EVENT ? events : mirrorsOrFrames;
        long certainUntil = Math.min(a.certainUntil(ours), b.certainUntil(theirs));
        for (long place = nextPlace(ours, theirs); place <= certainUntil; place = nextPlace(ours, theirs)) {
            ours.moveTo(place);
            theirs.moveTo(place);
            clients.add(client);
            count.compared++;
            if (ours.hash != theirs.hash) {
                count.differing++;
                differingClients.add(client);
                long tick = Math.min(ours.tick, theirs.tick);
                FirstMismatch mismatch = new FirstMismatch(kind, client, tick, ours.step, theirs.step);
                first = first == null || mismatch.isBefore(first) ? mismatch : first;
            }
        }
    }

    private DiffResult result(DiffMode mode) {
        DiffResult.Counts counts =
                new DiffResult.Counts(clients.size(), differingClients.size(), mirrorsOrFrames, events);
        return new DiffResult(mode, a.capture, b.capture, first == null ? null : explain(first), counts);
    }

    private DiffResult.Difference explain(FirstMismatch mismatch) {
        StepKind kind = mismatch.kind();
        DecodedStep inA = a.decodeStep(kind, mismatch.client(), mismatch.stepInA());
        DecodedStep inB = b.decodeStep(kind, mismatch.client(), mismatch.stepInB());
        boolean isOnlyInKeys = kind == StepKind.MIRROR && inA.hashWithoutKeys() == inB.hashWithoutKeys();
        return new DiffResult.Difference(
                mismatch.client(), mismatch.tick(), kind, kind.firstDifference(inA, inB), isOnlyInKeys);
    }

    private static long nextPlace(PendingSteps ours, PendingSteps theirs) {
        return Math.min(ours.nextPlace(), theirs.nextPlace());
    }
}
