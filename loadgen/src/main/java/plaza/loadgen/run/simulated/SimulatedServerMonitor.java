package plaza.loadgen.run.simulated;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import plaza.engine.internal.Engine;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.stats.Snapshot;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.ServerMonitor;
import plaza.loadgen.run.Supervisor;

/** Follows a simulator's engine, whose statistics are always at hand. */
final class SimulatedServerMonitor implements ServerMonitor {
    private final Simulator simulator;
    private final String target;
    private final Supervisor supervisor;
    private final List<String> warnings = new ArrayList<>();
    private final ServerStats first;
    private ServerStats warm;
    private ServerStats end;
    private long notesRead;
    private boolean haveClientsLeft;

    SimulatedServerMonitor(Simulator simulator, String target, Supervisor supervisor) {
        this.simulator = simulator;
        this.target = target;
        this.supervisor = supervisor;
        first = read();
        warm = first;
        end = first;
    }

    @Override
    public void onWarm() {
        warm = read();
    }

    @Override
    public void onLoadEnd() {
        end = read();
    }

    @Override
    public void onClientsLeft() {
        haveClientsLeft = true;
    }

    @Override
    public List<SessionNote> takeNotes() {
        simulator.takeWarnings().forEach(warning -> {
            warnings.add(warning);
            supervisor.onWarning(warning);
        });
        Snapshot snapshot = simulator.engine().snapshot(notesRead);
        notesRead = snapshot.closedCount();
        return haveClientsLeft
                ? Stream.concat(snapshot.closed().stream(), snapshot.stalled().stream())
                        .toList()
                : snapshot.closed();
    }

    @Override
    public OptionalDouble tickRateHz() {
        return first.tickRateHz();
    }

    @Override
    public ServerAccount account() {
        return ServerAccount.of(List.of(totals()));
    }

    /** Its figures over the whole run. Call it once the clients have left. */
    ServerStats totals() {
        return ServerFigures.over(first, warm, end, read());
    }

    @Override
    public void addTo(Report.Builder report) {
        report.note("Simulated: latencies leave out CPU time, and come only from the links, the ticks and the rules."
                + " The server's tick time is real, and is the one figure that differs from run to run.");
        warnings.forEach(report::warning);
        if (!simulator.isRepeatable()) {
            report.warning(
                    "This simulation cannot be repeated from its seed, because another thread answered a login. Answer from tick(), or record it with --capture and use replay --engine.");
        }
        ServerFigures.addTo(report, totals());
    }

    private ServerStats read() {
        Engine engine = simulator.engine();
        return ServerStats.of(
                target, StatsJson.of(engine.snapshot(Long.MAX_VALUE), engine.catalog(), engine.options()));
    }
}
