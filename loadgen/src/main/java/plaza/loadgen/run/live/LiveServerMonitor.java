package plaza.loadgen.run.live;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.ServerMonitor;

/** Follows the real servers of one URL, which may be slow to answer, give no statistics at all, or be lost. */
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
    private final ServerProcesses processes;

    // The readings at each stage, by the id of the server that gave them.
    private @Nullable CompletableFuture<Map<String, ServerStats>> warm;
    private Map<String, ServerStats> atEnd = Map.of();
    private Map<String, ServerStats> last = Map.of();

    /** The newest readings from while the clients were there, which are those of the end if they came in time. */
    private Map<String, ServerStats> underLoad = Map.of();

    private @Nullable CompletableFuture<List<SessionNote>> closingNotes;
    private long unexplainedSilenceNanos;
    private boolean isLost;

    LiveServerMonitor(StatsPoller poller, boolean isOneOfSeveral) {
        this.poller = poller;
        this.isOneOfSeveral = isOneOfSeveral;
        processes = poller.processes();
    }

    /** Takes how long the server's clients have heard nothing, and how much of that their links can explain. */
    void checkSilence(long unheardNanos, long allowanceNanos) {
        unexplainedSilenceNanos = unheardNanos - allowanceNanos;
        long silentNanos = Math.min(unheardNanos, System.nanoTime() - poller.answeredNanos());
        isLost |= silentNanos > LOST_AFTER.toNanos() + allowanceNanos;
    }

    @Override
    public void onWarm() {
        warm = poller.readAll(LOST_AFTER);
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
        closingNotes = readWithin(END_TIMEOUT).thenApply(readings -> {
            atEnd = readings;
            underLoad = processes.readSince(Long.MIN_VALUE);
            return notesWithStallsOf(readings);
        });
    }

    /**
     * Thousands of clients take a while to leave, and those that wait their turn send no acks. A stall that begins in
     * that time is not the server's, so these notes give stalls only if the reading at the end did not come.
     */
    @Override
    public void onClientsLeft() {
        closingNotes = readWithin(LOST_AFTER).thenApply(readings -> {
            last = readings;
            return atEnd.isEmpty()
                    ? notesWithStallsOf(readings)
                    : poller.takeClosed().stream()
                            .map(SessionNote::withoutStall)
                            .toList();
        });
    }

    /** The two closing readings are waited for only here, so that all the servers are read side by side. */
    @Override
    public List<SessionNote> takeNotes() {
        CompletableFuture<List<SessionNote>> awaited = closingNotes;
        closingNotes = null;
        List<SessionNote> notes = awaited == null ? poller.takeClosed() : awaited.join();
        // Each server numbers its own sessions, so a note could be taken for another client's.
        return processes.areSeveral() ? List.of() : notes;
    }

    @Override
    public OptionalDouble tickRateHz() {
        return processes.all().stream()
                .flatMapToDouble(process -> process.latest().tickRateHz().stream())
                .max();
    }

    @Override
    public ServerAccount account() {
        ServerAccount account = ServerAccount.of(counted().stream()
                .map(process ->
                        ServerFigures.over(requireNonNull(process.first()), null, process.latest(), process.latest()))
                .toList());
        return new ServerAccount(account.countsCommands() && !processes.areSeveral(), account.viewlessMicros());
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
        if (poller.first() == null) {
            report.warning(
                    "The statistics of " + target + " could not be read (" + poller.lastError()
                            + "), so the server's figures are missing, as are the stalls of clients that never read or were closed.");
        }
        if (processes.areSeveral()) {
            addEachServer(report);
        } else if (!counted().isEmpty()) {
            addFigures(counted().get(0), target.toString(), report);
        } else if (isOneOfSeveral) {
            // Left out, it would pass every threshold that the others do.
            report.server(ServerStats.none(target.toString()));
        }
    }

    /** The servers that have figures for the run. */
    private List<ServerProcess> counted() {
        return processes.hasRestarted() && !processes.areSeveral()
                ? List.of()
                : processes.all().stream()
                        .filter(process -> process.first() != null)
                        .toList();
    }

    private void addEachServer(Report.Builder report) {
        report.warning(
                poller.target() + " leads to several servers, through a load balancer or a name with several addresses."
                        + " The clients' figures are for all of them, and lack commands_lost and the stalls of clients that never read or were closed."
                        + " For those, give each server's own URL.");
        for (ServerProcess process : counted()) {
            String name = poller.target() + " (" + processes.distinction(process) + ")";
            if (last.containsKey(process.id())) {
                addFigures(process, name, report);
                continue;
            }
            report.server(ServerStats.none(name));
            if (processes.hasFallenSilent(process)) {
                report.invalid(
                        InvalidReason.Side.SERVER,
                        "The server at " + name + " was lost: it fell silent while the others went on.");
            } else {
                report.warning("The server at " + name + " gave no statistics at the end, so its figures are missing.");
            }
        }
        if (!counted().isEmpty()
                && (processes.areSomeUnread()
                        || counted().size() < processes.all().size())) {
            report.server(ServerStats.none(poller.target() + " (others)"));
            report.warning("Some of the servers at " + poller.target()
                    + " gave no statistics before the run, so their figures are missing.");
        }
    }

    private void addFigures(ServerProcess process, String name, Report.Builder report) {
        ServerStats first = requireNonNull(process.first());
        ServerStats afterWarmUp = warm == null ? first : warm.getNow(Map.of()).get(process.id());
        ServerStats end = underLoad.getOrDefault(process.id(), first);
        if (!atEnd.containsKey(process.id())) {
            end = ServerFigures.withTicksOf(process.latest(), end);
            report.warning("The server at " + name + " was slow to give its statistics at the end,"
                    + " so its sessions, memory and CPU rates are from an earlier reading.");
        }
        if (afterWarmUp == null) {
            report.warning("The server at " + name
                    + " gave no statistics after the warm-up, so its CPU rates and steady_tick_time are missing.");
        }
        ServerFigures.addTo(
                report,
                ServerStats.of(
                        name,
                        ServerFigures.over(first, afterWarmUp, end, process.latest())
                                .json()));
        ServerFigures.noteOldPeaks(first, end, report);
    }

    private Optional<String> whyLost() {
        if (processes.hasRestarted()) {
            return Optional.of(
                    (processes.areSeveral() ? "one of its servers" : "it") + " was started again during the run");
        }
        if (isLost) {
            return Optional.of("nothing came from it for " + LOST_AFTER.toSeconds() + " s, and the run was ended");
        }
        if (poller.first() != null && last.isEmpty() && !poller.lackedPort()) {
            return Optional.of("it no longer answered at the end (" + poller.lastError() + ")");
        }
        // No frame followed to show how late it was, so the latencies would hide such a stop.
        if (atEnd.isEmpty() && unexplainedSilenceNanos > LONGEST_GAP.toNanos()) {
            return Optional.of("nothing came from it in the run's last "
                    + Amounts.format(Duration.ofNanos(unexplainedSilenceNanos)));
        }
        return Optional.empty();
    }

    private CompletableFuture<Map<String, ServerStats>> readWithin(Duration timeout) {
        return poller.readAll(isLost ? Duration.ZERO : timeout);
    }

    private List<SessionNote> notesWithStallsOf(Map<String, ServerStats> readings) {
        List<SessionNote> notes = poller.takeClosed();
        readings.values().forEach(stats -> notes.addAll(stats.stalledSessions()));
        return notes;
    }
}
