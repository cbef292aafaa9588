package plaza.cli.terminal;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.LongConsumer;
import plaza.engine.internal.capture.CaptureReader;

/** Shows how much of some captures has been read, in one line of a terminal that it clears when it is closed. */
public final class ReadProgress implements LongConsumer, AutoCloseable {
    private static final long GAP_NANOS = 250_000_000;

    private final PrintWriter err;
    private final boolean isWanted;
    private long totalBytes;
    private long readBytes;
    private long shownNanos = System.nanoTime();
    private boolean isShown;

    /** Shows nothing unless {@code err} is a terminal that allows it. */
    public ReadProgress(PrintWriter err, boolean isWanted, Path... files) {
        this.err = err;
        this.isWanted = isWanted && err instanceof Screen;
        for (Path file : files) {
            totalBytes += file.toFile().length();
        }
    }

    /** Gives what {@code reading} makes of a capture, and shows the progress meanwhile. */
    public static <T> T during(PrintWriter err, Path file, CaptureReader capture, Function<CaptureReader, T> reading) {
        try (ReadProgress progress = new ReadProgress(err, true, file)) {
            return reading.apply(capture.reportingTo(progress));
        }
    }

    @Override
    public synchronized void accept(long bytes) {
        readBytes += bytes;
        if (isWanted && System.nanoTime() - shownNanos >= GAP_NANOS) {
            shownNanos = System.nanoTime();
            isShown = true;
            // A pipe has no size.
            String share = readBytes <= totalBytes ? ", " + readBytes * 100 / totalBytes + "%" : "";
            err.print("\rread " + (readBytes >> 20) + " MiB" + share + "\033[K");
            err.flush();
        }
    }

    @Override
    public synchronized void close() {
        if (isShown) {
            isShown = false;
            err.print("\r\033[K");
            err.flush();
        }
    }
}
