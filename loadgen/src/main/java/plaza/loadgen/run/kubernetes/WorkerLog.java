package plaza.loadgen.run.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import plaza.engine.text.InputException;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;

/**
 * What a worker writes to its log, and how that is read back. The kubelet rotates a log at 10 MiB by default and serves
 * only the newest file, so a log stays far below that however long the run, and gzip's checksum shows a cut report.
 */
public final class WorkerLog implements Supervisor {
    private static final int MAX_HEARTBEATS = 5000;
    /** Container runtimes split lines of 16 KiB, and another stream's line can land between the parts. */
    private static final int REPORT_LINE_CHARS = 4000;

    private static final String REPORT = "report ";
    private static final String WARNING = "warning: ";
    private static final Pattern HEARTBEAT = Pattern.compile(
            "progress shard=([0-9]{1,9}) seconds=([0-9]{1,9}) clients=([0-9]{1,9}) frames_per_second=([0-9]{1,15})");

    /** How a worker was doing at some second of its run. */
    record Heartbeat(int shard, int seconds, int clients, long framesPerSecond) {}

    private final PrintWriter out;
    private final int shard;
    private final BooleanSupplier isInterrupted;
    private Duration nextHeartbeat = Duration.ZERO;

    public WorkerLog(PrintWriter out, int shard, BooleanSupplier isInterrupted) {
        this.out = out;
        this.shard = shard;
        this.isInterrupted = isInterrupted;
    }

    @Override
    public void onProgress(Progress progress) {
        if (progress.elapsed().compareTo(nextHeartbeat) >= 0
                && !progress.sinceLast().isZero()) {
            nextHeartbeat = progress.elapsed().plus(progress.planned().dividedBy(MAX_HEARTBEATS));
            double framesPerSecond = progress.latest().count(progress.latest().deliveries())
                    * 1e9
                    / progress.sinceLast().toNanos();
            say("progress shard=%s seconds=%s clients=%s frames_per_second=%s"
                    .formatted(
                            shard,
                            progress.elapsed().toSeconds(),
                            progress.count(ClientState.OPEN),
                            Math.round(framesPerSecond)));
        }
    }

    @Override
    public void onWarning(String warning) {
        say(WARNING + warning);
    }

    @Override
    public boolean wantsStop() {
        return isInterrupted.getAsBoolean();
    }

    public void finish(Report report) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(ReportWriter.write(report).getBytes(UTF_8));
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        Base64.getMimeEncoder(REPORT_LINE_CHARS, new byte[] {'\n'})
                .encodeToString(packed.toByteArray())
                .lines()
                .forEach(line -> say(REPORT + line));
    }

    /** Throws {@link InputException} if there is a report and it cannot be read. */
    static Optional<Report> reportIn(String log) {
        String packed = log.lines()
                .filter(line -> line.startsWith(REPORT))
                .map(line -> line.substring(REPORT.length()))
                .collect(Collectors.joining());
        if (packed.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream json =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return Optional.of(ReportReader.parse(new String(json.readNBytes((int) ReportReader.MAX_BYTES), UTF_8)));
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException("Part of it is missing: raise the kubelet's containerLogMaxSize.", e);
        }
    }

    static Optional<Heartbeat> heartbeatIn(String line) {
        Matcher fields = HEARTBEAT.matcher(line);
        if (!fields.matches()) {
            return Optional.empty();
        }
        return Optional.of(new Heartbeat(
                Integer.parseInt(fields.group(1)),
                Integer.parseInt(fields.group(2)),
                Integer.parseInt(fields.group(3)),
                Long.parseLong(fields.group(4))));
    }

    static Optional<String> warningIn(String line) {
        return line.startsWith(WARNING) ? Optional.of(line.substring(WARNING.length())) : Optional.empty();
    }

    /** The last line that is neither routine nor a frame of a stack trace. */
    static Optional<String> lastMessageIn(String log) {
        List<String> routine = List.of(REPORT, WARNING, "progress ", "Picked up ", "\t");
        return log.lines()
                .filter(line -> !line.isBlank() && routine.stream().noneMatch(line::startsWith))
                .reduce((earlier, later) -> later);
    }

    private void say(String line) {
        out.println(line);
        out.flush();
    }
}
