package plaza.loadgen.capture.diff;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** One of the two captures. It is read twice, so one that comes through a pipe is first copied to a temporary file. */
final class ComparedCapture implements AutoCloseable {
    final CaptureReader capture;

    private final Map<StepKind, Map<Integer, PendingSteps>> pending = new EnumMap<>(StepKind.class);
    private final Path file;
    private final boolean isCopy;
    private final List<Consumer<CaptureEvent>> stepReaders = new ArrayList<>();
    private final CaptureSettings sample;
    private final Encodings encodings = new Encodings();
    private boolean hashesValues;
    private long reachedNanos;

    ComparedCapture(Path given, DiffMode mode, LongConsumer progress) {
        isCopy = given.toString().equals("-") || !Files.isRegularFile(given);
        file = isCopy ? copyOf(given) : given;
        capture = new CaptureReader(CaptureReader.streamOf(file), TextFiles.nameOf(given)).reportingTo(progress);

        for (StepKind kind : mode.stepKinds) {
            stepReaders.add(kind.reader(
                    capture,
                    (client, tick, hash, decoded) ->
                            pendingOf(kind, client).add(tick, comparableHash(kind, client, hash, decoded))));
        }
        String share = capture.facts().get(CaptureMetadata.SAMPLE);
        sample = CaptureSettings.of(file).withSample(share == null ? 1 : Units.parsePercent(share));
    }

    /** What the codes of its first client stand for. */
    long firstEncoding() {
        long[] found = {Encodings.UNKNOWN};
        readAgain(
                event -> found[0] = found[0] == Encodings.UNKNOWN ? Encodings.in(event) : found[0],
                () -> found[0] != Encodings.UNKNOWN);
        return found[0];
    }

    /** Hashes decoded values from now on. That is far slower than hashing codes, but works across encodings. */
    void hashValues() {
        hashesValues = true;
    }

    Map<Integer, PendingSteps> pendingByClient(StepKind kind) {
        return pending.computeIfAbsent(kind, unseen -> new HashMap<>());
    }

    PendingSteps pendingOf(StepKind kind, int client) {
        return pendingByClient(kind).computeIfAbsent(client, unseen -> new PendingSteps(kind));
    }

    void readUntil(long nanos) {
        if (!hasEnded() && reachedNanos <= nanos) {
            reachedNanos = capture.readUntil(nanos, this::onEvent);
        }
    }

    boolean hasEnded() {
        return reachedNanos < 0;
    }

    /** The time that it has been read up to, or the largest time once it has ended. */
    long reachedNanos() {
        return hasEnded() ? Long.MAX_VALUE : reachedNanos;
    }

    /** Whether it has ended short of its run. */
    boolean isTruncated() {
        return hasEnded() && (!capture.isWhole() || capture.facts().containsKey(CaptureMetadata.INTERRUPTED));
    }

    boolean samples(int client) {
        return sample.includes(client);
    }

    /** The last place at which this client's hash is certain. */
    long certainUntil(PendingSteps steps) {
        if (!hasEnded()) {
            return steps.newestPlace() - 1;
        }
        return isTruncated() ? steps.newestPlace() : Long.MAX_VALUE - 1;
    }

    /** Reads the capture again, as far as one step of one client's. */
    DecodedStep decodeStep(StepKind kind, int client, long step) {
        List<DecodedStep> found = new ArrayList<>(step == 0 ? List.of(DecodedStep.blank()) : List.of());
        long[] steps = {0};
        Consumer<CaptureEvent> reader = kind.reader(capture, (id, tick, hash, decoded) -> {
            if (++steps[0] == step) {
                found.add(decoded.get());
            }
        });
        Consumer<CaptureEvent> readClient = event -> {
            if (event.client() == client) {
                reader.accept(event);
            }
        };
        readAgain(readClient, () -> !found.isEmpty());
        if (found.isEmpty()) {
            throw new InputException(capture.name() + " changed while it was being compared. Try again.");
        }
        return found.get(0);
    }

    @Override
    public void close() throws IOException {
        capture.close();
        if (isCopy) {
            Files.deleteIfExists(file);
        }
    }

    private void onEvent(CaptureEvent event) {
        for (Consumer<CaptureEvent> reader : stepReaders) {
            reader.accept(event);
        }
        encodings.observe(event);
    }

    private long comparableHash(StepKind kind, int client, long hash, Supplier<DecodedStep> decoded) {
        if (kind.isMirror() && hashesValues) {
            return kind == StepKind.MIRROR
                    ? decoded.get().hash()
                    : decoded.get().hashWithoutKeys();
        }
        return kind == StepKind.EVENT ? hash : hash * encodings.of(client);
    }

    private void readAgain(Consumer<CaptureEvent> action, BooleanSupplier isDone) {
        try (CaptureReader again = new CaptureReader(CaptureReader.streamOf(file), capture.name())) {
            for (long nanos = 0; !isDone.getAsBoolean() && nanos >= 0; ) {
                nanos = again.readUntil(nanos, action);
            }
        }
    }

    private static Path copyOf(Path pipe) {
        try (InputStream in = CaptureReader.streamOf(pipe)) {
            Path copy = Files.createTempFile("plaza", ".capture");
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                // An endless stream of something else is refused by its first bytes.
                byte[] start = in.readNBytes(16);
                out.write(start);
                if (CaptureReader.mayStartWith(start)) {
                    in.transferTo(out);
                }
            }
            return copy;
        } catch (IOException failure) {
            throw new InputException(
                    "Cannot read " + TextFiles.nameOf(pipe) + " into a temporary file: " + TextFiles.reasonFor(failure)
                            + ".",
                    failure);
        }
    }
}
