package plaza.loadgen.run.live;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.Future;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.transport.SocketApi;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.socket.NettyDialer;
import plaza.loadgen.run.BotMonitor;
import plaza.loadgen.run.Testbed;
import plaza.loadgen.spec.workload.ClientAssignment;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** The real clock and network: Netty's event loops, each with one group of clients for each server. */
final class ClientLoops implements Testbed, AutoCloseable {
    /** Timers are looked at this often. Finer would cost more in wake-ups than the clients' own work. */
    private static final long TIMER_STEP_MICROS = 1000;

    private static final long STOP_CHECK_NANOS = 50_000_000;
    private static final long STEP_NANOS = 10_000_000;

    private record Group(EventLoop loop, int server, NettyDialer dialer, ClientGroup clients) {}

    private final BotMonitor botMonitor;

    private final SocketApi sockets;
    private final EventLoopGroup loops;
    private final List<Group> groups = new ArrayList<>();
    private final LongSupplier clock = this::nowNanos;
    private final List<Future<?>> timers = new ArrayList<>();
    private volatile long originNanos = System.nanoTime();

    /** Takes the addresses of each of the plan's targets. */
    ClientLoops(LivePlan plan, int[] clientIds, List<HostAddresses> servers, ClientHooks hooks, SocketChoice choice) {

        // A server on this machine needs its half of the cores.
        boolean sharesMachine =
                servers.stream().anyMatch(server -> server.first().getAddress().isLoopbackAddress());
        int cores = Runtime.getRuntime().availableProcessors();
        int count = Math.max(1, Math.min(clientIds.length, sharesMachine ? cores / 2 : cores));
        ClientAssignment assignment = plan.assignment();
        ProtocolSpec protocol = plan.workload().protocol();
        SocketChoice.Loops opened = choice.open(count, clientIds.length / count);
        sockets = opened.api();
        loops = opened.group();
        botMonitor = new BotMonitor(plan.workload(), /* isClockReal= */ true);
        for (int i = 0; i < count; i++) {
            EventLoop loop = loops.next();
            int[] onLoop = ClientAssignment.everyNth(clientIds, i, count);
            for (int target = 0; target < servers.size(); target++) {

                NettyDialer dialer = new NettyDialer(
                        plan.targets().get(target),
                        servers.get(target).used(),
                        assignment::turnOf,
                        plan.trust(),
                        protocol.isPlaza() ? null : protocol.webSocket(),
                        sockets,
                        loop,
                        clock);
                int[] ids = plan.workload().stages().arrivals() == null
                        ? assignedTo(target, onLoop, assignment)
                        : new int[0];
                ClientGroup clients =
                        new ClientGroup(plan.workload(), ids, dialer, plan.token(), hooks, botMonitor.bots());
                clients.expect(plan.arrivalsAt(target).part(i, count));
                groups.add(new Group(loop, target, dialer, clients));
            }
        }
    }

    /** Starts the run's clock, and the clients. */
    void start() {
        // A loop's thread starts with its first task, which must not count as the generator's lag.
        ask(clients -> clients);
        Instant origin = Instant.now();
        originNanos = System.nanoTime();
        botMonitor.bots().startAt(origin);
        for (Group group : groups) {
            timers.add(group.loop()
                    .scheduleWithFixedDelay(
                            () -> group.clients().poll(clock), 0, TIMER_STEP_MICROS, TimeUnit.MICROSECONDS));
        }
    }

    @Override
    public BotMonitor botMonitor() {
        return botMonitor;
    }

    @Override
    public long nowNanos() {
        return System.nanoTime() - originNanos;
    }

    @Override
    public void advanceTo(long untilNanos, BooleanSupplier wantsStop) {
        while (nowNanos() < untilNanos && !wantsStop.getAsBoolean()) {
            LockSupport.parkNanos(Math.min(STOP_CHECK_NANOS, untilNanos - nowNanos()));
        }
    }

    @Override
    public void step() {
        LockSupport.parkNanos(STEP_NANOS);
    }

    @Override
    public <T> List<T> ask(Function<ClientGroup, T> question) {
        return ask(groups.stream(), question);
    }

    @Override
    public void deliver(int server, List<SessionNote> notes) {
        ask(groupsOf(server), clients -> {
            clients.takeNotes(notes, nowNanos());
            return clients;
        });
    }

    /** Tells each URL's poller which servers its clients have heard. */
    void passOnServersHeard(List<StatsPoller> servers) {
        List<List<ClockOffset.Sighting>> heard = ask(ClientGroup::serversHeard);
        for (int server = 0; server < servers.size(); server++) {
            servers.get(server)
                    .processes()
                    .hear(answersFor(server, heard)
                            .flatMap(List::stream)
                            .map(seen -> ServerLifetime.of(seen, originNanos))
                            .toList());
        }
    }

    /** Picks the answers of one server's clients from those that {@link #ask} gave. */
    <T> Stream<T> answersFor(int server, List<T> answers) {
        return IntStream.range(0, groups.size())
                .filter(i -> groups.get(i).server() == server)
                .mapToObj(answers::get);
    }

    boolean haveLackedPort() {
        return groups.stream().anyMatch(group -> group.dialer().hasLackedPort());
    }

    SocketApi sockets() {
        return sockets;
    }

    /** The CPU time of each loop's thread. */
    List<Long> cpuNanos() {
        return ask(groupsOf(0), clients -> ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
    }

    @Override
    public void close() {
        Future<?> ended = loops.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        awaitUnlessStuck(ended);
        botMonitor.close();
    }

    private Stream<Group> groupsOf(int server) {
        return groups.stream().filter(group -> group.server() == server);
    }

    private <T> List<T> ask(Stream<Group> asked, Function<ClientGroup, T> question) {
        // A timer ends only by throwing, and this throws that here.
        timers.stream().filter(Future::isDone).forEach(Future::syncUninterruptibly);
        List<Future<T>> answers = asked.map(group -> group.loop().submit(() -> question.apply(group.clients())))
                .toList();
        return answers.stream()
                .map(answer -> {
                    awaitUnlessStuck(answer);
                    botMonitor.requireNotStuck();
                    return answer.syncUninterruptibly().getNow();
                })
                .toList();
    }

    private void awaitUnlessStuck(Future<?> future) {
        while (!future.isDone() && !botMonitor.isStuck()) {
            future.awaitUninterruptibly(STOP_CHECK_NANOS, TimeUnit.NANOSECONDS);
        }
    }

    private static int[] assignedTo(int server, int[] clientIds, ClientAssignment assignment) {
        return IntStream.of(clientIds)
                .filter(id -> assignment.targetOf(id) == server)
                .sorted()
                .toArray();
    }
}
