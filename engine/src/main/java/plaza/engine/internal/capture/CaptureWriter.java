package plaza.engine.internal.capture;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.support.Pipes;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.FileMessages;
import plaza.engine.internal.support.text.Units;
import plaza.engine.internal.wire.ByteWriter;

/** Records events from any thread. A caller only copies its bytes: a thread of the writer's packs and writes them. */
public final class CaptureWriter implements AutoCloseable {
    /** What happens when the disk falls behind. */
    public enum WhenBehind {
        /** The caller waits, which costs a simulation nothing but time. */
        WAIT,
        /** The recording ends and says so, since waiting would distort a live run. */
        GIVE_UP
    }

    private static final int BLOCK_BYTES = 128 * 1024;

    /** 32 MiB: about two seconds of a thousand {@code town} clients. */
    private static final int MOST_BLOCKS_WAITING = 256;

    /** The most that a quiet run loses when its process is killed. */
    private static final long FLUSH_MILLIS = 500;

    /** A pipe that nobody reads must not keep a live run from ending. */
    private static final long CLOSING_PATIENCE_MILLIS = 20_000;

    private final CaptureSettings settings;
    private final WhenBehind whenBehind;
    private final Consumer<String> warnings;
    private final Consumer<IOException> onReaderLeft;
    private final Map<String, String> header = new LinkedHashMap<>();
    private final Map<String, String> trailer = new LinkedHashMap<>();
    private final Deque<ByteWriter> waiting = new ArrayDeque<>();
    private final Deque<ByteWriter> spare = new ArrayDeque<>();
    private final Thread thread = new Thread(this::writeAll, "plaza-capture");
    private ByteWriter block = new ByteWriter();
    private boolean hasBegun;
    private boolean hasEnded;
    private @Nullable String failure;

    /** Throws {@link InputException} if the file cannot be written. A later failure ends the recording, and no more. */
    public CaptureWriter(CaptureSettings settings, WhenBehind whenBehind, Consumer<String> warnings) {
        this(settings, whenBehind, warnings, cause -> {});
    }

    /** Also takes what to do, before the warning, when the capture goes to a pipe whose reader has left. */
    public CaptureWriter(
            CaptureSettings settings,
            WhenBehind whenBehind,
            Consumer<String> warnings,
            Consumer<IOException> onReaderLeft) {
        BlockOutput.check(settings.file());
        this.settings = settings;
        this.whenBehind = whenBehind;
        this.warnings = warnings;
        this.onReaderLeft = onReaderLeft;
        header.put(CaptureMetadata.VERSION, Version.current());
        header.put(
                CaptureMetadata.STARTED_AT,
                Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        if (settings.sample() < 1) {
            header.put(CaptureMetadata.SAMPLE, Units.formatPercent(settings.sample()));
        }
        header.putAll(settings.facts());
        thread.setDaemon(true);
    }

    /** Whether it is of another protocol than plaza's own. */
    public boolean holdsMessages() {
        return header.containsKey(CaptureMetadata.PROTOCOL);
    }

    /** Whether this client is one to record. */
    public boolean includes(int client) {
        return settings.includes(client);
    }

    /** Replaces the file. The first message from a server does that too, so a run that cannot start destroys nothing. */
    public synchronized void begin() {
        if (!hasBegun) {
            hasBegun = true;
            thread.start();
        }
    }

    /** Records an event. Tokens are taken out of messages. */
    public void record(EventKind kind, int client, long nanos, byte[] bytes, int offset, int length) {
        boolean isMessage = kind == EventKind.DOWN || kind == EventKind.UP;
        byte[] masked = isMessage ? SecretRedactor.mask(kind, bytes, offset, length) : null;
        if (masked == null) {
            append(kind, client, nanos, bytes, offset, length);
        } else {
            append(kind, client, nanos, masked, 0, masked.length);
        }
    }

    /** Records an event with the payload that has been written. */
    public void record(EventKind kind, int client, long nanos, ByteWriter payload) {
        record(kind, client, nanos, payload.array(), 0, payload.length());
    }

    /** Ends the file as complete, with the facts that only the end of a run knows. */
    public void finish(Map<String, String> lastFacts) {
        synchronized (this) {
            if (!hasEnded) {
                trailer.putAll(lastFacts);
                trailer.putIfAbsent(CaptureMetadata.ELAPSED_NANOS, "0");
            }
            begin();
        }
        close();
    }

    /** Why the recording ended early, if it did. */
    public synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** Writes what is left. Without {@link #finish}, the capture reads as incomplete. */
    @Override
    public void close() {
        end();
        try {
            thread.join(whenBehind == WhenBehind.WAIT ? 0 : CLOSING_PATIENCE_MILLIS);
        } catch (InterruptedException stopWaiting) {
            Thread.currentThread().interrupt();
        }
        if (thread.isAlive()) {
            fail("it takes no more data");
        }
    }

    private synchronized void append(EventKind kind, int client, long nanos, byte[] bytes, int offset, int length) {
        if (hasEnded) {
            return;
        }
        CaptureEvent.writeHead(block, kind, client, nanos, length).raw(bytes, offset, length);
        if (kind == EventKind.DOWN || kind == EventKind.ADMITTED || waiting.size() > MOST_BLOCKS_WAITING / 2) {
            begin();
        }
        if (block.length() >= BLOCK_BYTES) {
            handOver();
            keepWithinBound();
        }
    }

    private void keepWithinBound() {
        while (waiting.size() >= MOST_BLOCKS_WAITING && !hasEnded) {
            if (whenBehind == WhenBehind.GIVE_UP) {
                trailer.put(CaptureMetadata.OVERFLOWED, "true");
                fail("the disk cannot keep up. Record a sample of the clients, or to a faster disk");
            } else {
                pause();
            }
        }
    }

    private void handOver() {
        if (block.length() > 0) {
            waiting.add(block);
            block = spare.isEmpty() ? new ByteWriter() : spare.pop();
        }
        notifyAll();
    }

    private synchronized void end() {
        hasEnded = true;
        handOver();
    }

    private synchronized void fail(String reason) {
        end();
        if (failure == null) {
            failure = BlockOutput.cannotWrite(settings.file(), reason);
            warnings.accept(failure + " The recording has ended.");
        }
    }

    private void writeAll() {
        boolean isPipe = Pipes.isPipe(settings.file());
        try (BlockOutput out = new BlockOutput(settings.file())) {
            out.writePreamble(holdsMessages() ? BlockFormat.OF_MESSAGES : BlockFormat.OF_FRAMES);
            out.write(BlockFormat.HEADER, CaptureMetadata.write(header));
            for (ByteWriter next = take(new ByteWriter()); next != null; next = take(next)) {
                out.write(BlockFormat.EVENTS, next);
            }
            if (!trailer.isEmpty()) {
                out.write(BlockFormat.TRAILER, CaptureMetadata.write(trailer));
            }
        } catch (IOException trouble) {
            if (isPipe) {
                onReaderLeft.accept(trouble);
            }
            fail(FileMessages.reasonFor(trouble));
        }
    }

    /** Takes back a block that is written, and gives the next, or null at the end. */
    private synchronized @Nullable ByteWriter take(ByteWriter written) {
        spare.push(written.clear());
        notifyAll();
        while (waiting.isEmpty() && !hasEnded) {
            pause();
            if (waiting.isEmpty()) {
                handOver();
            }
        }
        return waiting.poll();
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private void pause() {
        try {
            wait(FLUSH_MILLIS);
        } catch (InterruptedException stopWaiting) {
            Thread.currentThread().interrupt();
            fail("the recording was interrupted");
        }
    }
}
