package plaza.loadgen.replay;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import plaza.engine.capture.Facts;
import plaza.engine.client.Client;
import plaza.engine.text.InputException;
import plaza.engine.transport.Sockets;
import plaza.loadgen.capture.RunFacts;
import plaza.loadgen.link.Dialer;
import plaza.loadgen.live.LiveRun;
import plaza.loadgen.net.NettyDialer;
import plaza.loadgen.net.Trust;
import plaza.loadgen.plan.Target;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.report.Clients;
import plaza.loadgen.report.Metric;
import plaza.loadgen.report.Report;
import plaza.loadgen.report.Run;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.swarm.Swarm;
import plaza.loadgen.swarm.Witness;

/** Sends what a capture's clients did to a live server, from one event loop. The acks are the new clients' own. */
public final class LiveReplay {
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final long GLANCE_NANOS = 20_000_000;

    /** With clients trying for this long and none welcomed or refused, there is no server. */
    private static final long UNREACHABLE_AFTER_NANOS = 4 * SECOND_NANOS;

    /** Inputs that go out this late are no longer the recorded load. */
    private static final double MOST_LAG_MILLIS = 50;

    private final Cast cast;
    private final Target target;
    private final Workload workload;
    private final RunLog log;
    private final EventLoop loop;
    private final Swarm swarm;
    private volatile long originNanos;

    private LiveReplay(Cast cast, Target target, String token, Trust trust, Witness witness, EventLoop loop) {
        InetSocketAddress address = new InetSocketAddress(target.host(), target.port());
        if (address.isUnresolved()) {
            throw new InputException("There is no address for the host of " + target + ". Check its spelling.");
        }
        this.cast = cast;
        this.target = target;
        this.loop = loop;
        workload = cast.workload();
        log = new RunLog(workload);
        Dialer dialer = new NettyDialer(target, address, trust, loop, this::nowNanos);
        swarm = new Swarm(workload, new int[0], dialer, token, witness);
        List<String> cohorts = workload.cohortNames();
        for (int id = 0; id < workload.stages().clients(); id++) {
            swarm.add(id, Math.max(0, cohorts.indexOf(cast.script(id).card().cohort())));
        }
    }

    /** Takes as its witness the cast, or one that stands in front of it. */
    public static Report run(
            Cast cast, Target target, String token, Trust trust, Witness witness, Supervisor supervisor) {
        LiveRun.checkMachine(cast.workload().stages().clients());
        EventLoopGroup loops = Sockets.newLoops(1, "plaza-replay");
        try {
            return new LiveReplay(cast, target, token, trust, witness, loops.next()).conduct(supervisor);
        } finally {
            loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    private Report conduct(Supervisor supervisor) {
        originNanos = System.nanoTime();
        Future<?> timer = loop.scheduleWithFixedDelay(() -> swarm.poll(this::nowNanos), 0, 1, TimeUnit.MILLISECONDS);
        long totalNanos = workload.stages().total().toNanos();
        long loggedNanos = 0;
        boolean isServerLost = false;
        while (loggedNanos < totalNanos && !supervisor.wantsStop()) {
            long dueNanos = Math.min(totalNanos, loggedNanos + SECOND_NANOS);
            while (nowNanos() < dueNanos && !supervisor.wantsStop()) {
                LockSupport.parkNanos(Math.min(GLANCE_NANOS, dueNanos - nowNanos()));
            }
            if (timer.isDone()) {
                timer.syncUninterruptibly();
            }
            loggedNanos = Math.min(dueNanos, nowNanos());
            Progress progress = log.add(List.of(onLoop(() -> swarm.slice(nowNanos()))), loggedNanos);
            supervisor.onProgress(progress);
            cast.requireCommandsKnown();
            isServerLost = isServerLost(progress);
            if (loggedNanos >= Math.min(totalNanos, UNREACHABLE_AFTER_NANOS)) {
                requireSomebodyHeard();
            }
        }
        loop.submit(() -> swarm.leave(this::nowNanos)).syncUninterruptibly();
        while (!onLoop(swarm::haveAllLeft)) {
            LockSupport.parkNanos(GLANCE_NANOS);
        }
        log.addAftermath(List.of(onLoop(() -> swarm.finish(nowNanos()))));
        return report(loggedNanos < totalNanos, isServerLost);
    }

    private void requireSomebodyHeard() {
        if (log.count(Clients.JOINED) + log.count(Clients.REFUSED) == 0
                && !log.failure().isEmpty()) {
            throw new InputException("Cannot reach a plaza server at " + target + ": " + log.failure()
                    + ". Check the URL, and that 'plaza serve' is running.");
        }
    }

    /** Some clients are trying to come back, and none has a session. */
    private static boolean isServerLost(Progress progress) {
        return progress.count(Client.State.OPEN) == 0
                && progress.count(Client.State.BACKING_OFF) + progress.count(Client.State.CONNECTING) > 0;
    }

    private Report report(boolean wasStopped, boolean isServerLost) {
        Run run = ReplayedRun.of(
                workload, target.toString(), log, Facts.under(RunFacts.LOAD, cast.capture.facts()), Map.of());
        Report.Builder report = log.report(run, wasStopped)
                .note(
                        "A replay does not read the server's statistics, so the stalls of clients that never read are missing.");
        cast.capture.incompleteness().ifPresent(report::warning);
        if (isServerLost) {
            report.invalid("The server at " + target + " was lost: no client had a session at the end.");
        }
        if (log.steady().histogram(Metric.GENERATOR_LAG).percentile(99) > MOST_LAG_MILLIS) {
            report.invalid("The generator could not keep to the recorded times. Lower --speed, or replay a sample.");
        }
        return report.build();
    }

    private <T> T onLoop(Callable<T> task) {
        return loop.submit(task).syncUninterruptibly().getNow();
    }

    private long nowNanos() {
        return System.nanoTime() - originNanos;
    }
}
