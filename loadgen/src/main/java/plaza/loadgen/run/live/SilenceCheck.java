package plaza.loadgen.run.live;

import java.util.List;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunMonitor;

/** Tells each server's monitor what its clients have heard, and when. It follows {@code joins} among a run's monitors. */
record SilenceCheck(JoinCheck joins, ClientLoops loops, List<StatsPoller> pollers, List<LiveServerMonitor> servers)
        implements RunMonitor {
    @Override
    public void onProgress(Progress progress, List<GroupReading> readings) {
        loops.passOnServersHeard(pollers);
        for (int server = 0; server < servers.size(); server++) {
            long heardNanos = loops.answersFor(server, readings)
                    .mapToLong(GroupReading::heardNanos)
                    .reduce(joins.idleNanos(), Math::max);
            servers.get(server).checkSilence(progress.elapsed().toNanos() - heardNanos, joins.longestJoinNanos());
        }
    }
}
