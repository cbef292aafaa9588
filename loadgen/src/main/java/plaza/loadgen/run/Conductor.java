package plaza.loadgen.run;

import java.util.List;
import java.util.stream.Stream;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;

/** Conducts a load on any clock and network: measures it every second, has the clients leave, and makes the report. */
public final class Conductor {
    private static final long SECOND_NANOS = 1_000_000_000;

    private final RunLog log;
    private final Testbed testbed;
    private final List<? extends ServerMonitor> servers;
    private final List<RunMonitor> monitors;
    private final Supervisor supervisor;
    private final AbortCheck abort;
    private boolean wasStopped;

    /**
     * Monitors are called, and so speak in the report, in the order given and before the servers.
     *
     * @param servers in the plan's order; none, if the protocol's servers give no statistics
     */
    public Conductor(
            RunLog log,
            Testbed testbed,
            List<? extends ServerMonitor> servers,
            List<RunMonitor> monitors,
            Supervisor supervisor) {
        this.log = log;
        this.testbed = testbed;
        this.servers = servers;
        abort = new AbortCheck(log, supervisor.abortsOn(), servers);
        this.monitors = Stream.of(List.of(abort), monitors, servers, List.of(testbed.botMonitor()))
                .<RunMonitor>flatMap(List::stream)
                .toList();
        this.supervisor = supervisor;
    }

    /** Runs the load until its planned end, or until the supervisor or a monitor ends it, and has the clients leave. */
    public void run() {
        try {
            load();
            windDown();
        } catch (BotFaultException stuck) {
            // The bot's monitor says so in the report, which has the figures up to the last reading.
        }
    }

    /** Logs what the clients have measured since the last call, and tells the supervisor and the monitors. */
    public Progress measure(long untilNanos) {
        deliverNotes();
        boolean wasWarm = log.isWarm();
        List<GroupReading> readings = testbed.ask(group -> group.takeReading(testbed.nowNanos()));
        Progress progress = log.add(readings, untilNanos);
        supervisor.onProgress(progress);
        if (log.isWarm() && !wasWarm) {
            monitors.forEach(RunMonitor::onWarm);
        }
        monitors.forEach(monitor -> monitor.onProgress(progress, readings));
        return progress;
    }

    /** Passes on what the servers know of their sessions, which a client that never reads cannot learn by itself. */
    public void deliverNotes() {
        for (int server = 0; server < servers.size(); server++) {
            List<SessionNote> notes = servers.get(server).takeNotes();
            if (!notes.isEmpty()) {
                testbed.deliver(server, notes);
            }
        }
    }

    /** Judges the load that has been {@link #run}. */
    public Report report(Run run) {
        if (testbed.botMonitor().isStuck()) {
            Report.Builder report = log.report(run, wasStopped, ServerAccount.of(List.of()));
            testbed.botMonitor().addTo(report);
            return report.build();
        }
        ServerAccount account = servers.stream()
                .map(ServerMonitor::account)
                .reduce(ServerAccount::plus)
                .orElse(ServerAccount.of(List.of()));
        Report.Builder report = log.report(run, wasStopped, account);
        monitors.forEach(monitor -> monitor.addTo(report));
        return report.build();
    }

    private void load() {
        long plannedNanos = log.planned().toNanos();
        while (log.elapsedNanos() < plannedNanos
                && !supervisor.wantsStop()
                && monitors.stream().noneMatch(RunMonitor::endsRun)) {
            long dueNanos = Math.min(plannedNanos, log.elapsedNanos() + SECOND_NANOS);
            testbed.advanceTo(dueNanos, supervisor::wantsStop);
            measure(Math.min(dueNanos, testbed.nowNanos()));
        }
        wasStopped = log.elapsedNanos() < plannedNanos && (supervisor.wantsStop() || abort.endsRun());
    }

    private void windDown() {
        monitors.forEach(RunMonitor::onLoadEnd);
        deliverNotes();
        testbed.ask(group -> {
            group.leave(testbed::nowNanos);
            return group;
        });
        while (testbed.ask(ClientGroup::haveAllLeft).contains(false)) {
            testbed.step();
        }
        monitors.forEach(RunMonitor::onClientsLeft);
        deliverNotes();
        log.addAftermath(testbed.ask(group -> group.finish(testbed.nowNanos())));
    }
}
