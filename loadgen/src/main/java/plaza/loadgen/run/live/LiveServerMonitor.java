package plaza.loadgen.run.live;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.ServerMonitor;
import plaza.loadgen.spec.endpoint.Target;

/** Follows a real server, which may be slow to answer, give no statistics at all, or be lost. */
final class LiveServerMonitor implements ServerMonitor {
    private static final int SECONDS_BETWEEN_READINGS = 3;
    /** A server from which neither a client nor its statistics have heard for this long is lost. */
    private static final Duration LOST_AFTER = Duration.ofSeconds(10);
    /** The clients stay while the reading at the end of the load is taken, so it is not waited for long. */
    private static final Duration END_TIMEOUT = Duration.ofMillis(500);
    /** Even at the lowest tick and ping rates, a client hears from a working server once a second. */
    private static final Duration LONGEST_GAP = Duration.ofMillis(1200);

    private final StatsPoller poller;
    private final boolean isOneOfSeveral;
    private @Nullable CompletableFuture<Optional<ServerStats>> warm;
    /** The newest reading from while the clients were there, which is that of the end if it came in time. */
    private @Nullable ServerStats underLoad;

    private @Nullable CompletableFuture<List<SessionNote>> closingNotes;
    private boolean answeredAtEnd;
    private boolean answeredLast;
    private long unexplainedSilenceNanos;
    private boolean isLost;

    LiveServerMonitor(StatsPoller poller, boolean isOneOfSeveral) {
        this.poller = poller;
        this.isOneOfSeveral = isOneOfSeveral;
    }

    /** Takes how long the server's clients have heard nothing, and how much of that their links can explain. */
    void checkSilence(long unheardNanos, long allowanceNanos) {
        unexplainedSilenceNanos = unheardNanos - allowanceNanos;
        long silentNanos = Math.min(unheardNanos, System.nanoTime() - poller.answeredNanos());
        isLost |= silentNanos > LOST_AFTER.toNanos() + allowanceNanos;
    }

    @Override
    public void onWarm() {
        warm = poller.read();
    }

    @Override
    public void onProgress(Progress progress, List<GroupReading> readings) {
        if (progress.elapsed().toSeconds() % SECONDS_BETWEEN_READINGS == 0
                && !progress.elapsed().equals(progress.planned())) {
            poller.refresh();
        }
    }

    @Override
    public boolean endsRun() {
        return isLost;
    }

    @Override
    public void onLoadEnd() {
        closingNotes = readWithin(END_TIMEOUT).thenApply(reading -> {
            answeredAtEnd = reading.isPresent();
            underLoad = poller.latest();
            return notesWithStallsOf(reading);
        });
    }

    /**
     * Thousands of clients take a while to leave, and those that wait their turn send no acks. A stall that begins in
     * that time is not the server's, so these notes give stalls only if the reading at the end did not come.
     */
    @Override
    public void onClientsLeft() {
        closingNotes = readWithin(LOST_AFTER).thenApply(reading -> {
            answeredLast = reading.isPresent();
            return answeredAtEnd
                    ? poller.takeClosed().stream()
                            .map(SessionNote::withoutStall)
                            .toList()
                    : notesWithStallsOf(reading);
        });
    }

    /** The two closing readings are waited for only here, so that all the servers are read side by side. */
    @Override
    public List<SessionNote> takeNotes() {
        CompletableFuture<List<SessionNote>> awaited = closingNotes;
        closingNotes = null;
        return awaited == null ? poller.takeClosed() : awaited.join();
    }

    @Override
    public ServerStats totals() {
        ServerStats first = poller.first();
        ServerStats last = poller.latest();
        return first == null || last == null || poller.hasRestarted()
                ? ServerStats.none(poller.target().toString())
                : ServerFigures.over(first, null, last, last);
    }

    @Override
    public void addTo(Report.Builder report) {
        Target target = poller.target();
        whyLost()
                .ifPresent(why -> report.invalid(
                        InvalidReason.Side.SERVER, "The server at " + target + " was lost: " + why + "."));
        if (poller.lackedPort()) {
            report.warning("No local port was free for a reading of " + target
                    + ", so its figures may end before the run did.");
        }
        ServerStats first = poller.first();
        ServerStats last = poller.latest();
        if (first == null || last == null) {
            report.warning("The statistics of " + target + " could not be read (" + poller.lastError()
                    + "), so the stalls of clients that never read, or were closed, are missing.");
        }
        if (first != null && last != null && !poller.hasRestarted()) {
            addFigures(first, last, report);
        } else if (isOneOfSeveral) {
            // Left out, it would pass every threshold that the others do.
            report.server(ServerStats.none(target.toString()));
        }
    }

    private void addFigures(ServerStats first, ServerStats last, Report.Builder report) {
        Optional<ServerStats> afterWarmUp = warm == null ? Optional.of(first) : warm.getNow(Optional.empty());
        ServerStats end = requireNonNullElse(underLoad, first);
        if (!answeredAtEnd) {
            end = ServerFigures.withTicksOf(last, end);
            report.warning("The server at " + poller.target() + " was slow to give its statistics at the end,"
                    + " so its sessions, memory and CPU rates are from an earlier reading.");
        }

        if (afterWarmUp.isEmpty()) {

            report.warning("The server at " + poller.target()
                    + " gave no statistics after the warm-up, so its CPU rates and steady_tick_time are missing.");
        }
        ServerFigures.addTo(report, ServerFigures.over(first, afterWarmUp.orElse(null), end, last));
        ServerFigures.noteOldPeaks(first, end, report);
    }

    private Optional<String> whyLost() {
        if (poller.hasRestarted()) {
            return Optional.of("it was started again during the run");
        }
        if (isLost) {
            return Optional.of("nothing came from it for " + LOST_AFTER.toSeconds() + " s, and the run was ended");
        }
        if (poller.first() != null && !answeredLast && !poller.lackedPort()) {
            return Optional.of("it no longer answered at the end (" + poller.lastError() + ")");
        }
        // No frame followed to show how late it was, so the latencies would hide such a stop.
        if (!answeredAtEnd && unexplainedSilenceNanos > LONGEST_GAP.toNanos()) {
            return Optional.of("nothing came from it in the run's last "
                    + Amounts.format(Duration.ofNanos(unexplainedSilenceNanos)));
        }
        return Optional.empty();
    }

    private CompletableFuture<Optional<ServerStats>> readWithin(Duration timeout) {
        return poller.read().completeOnTimeout(Optional.empty(), isLost ? 0 : timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    private List<SessionNote> notesWithStallsOf(Optional<ServerStats> reading) {
        List<SessionNote> notes = poller.takeClosed();
        reading.ifPresent(stats -> notes.addAll(stats.stalledSessions()));
        return notes;
    }
}
