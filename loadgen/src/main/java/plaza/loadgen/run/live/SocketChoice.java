package plaza.loadgen.run.live;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.Epoll;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.transport.SocketApi;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.socket.IoUringSockets;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Workload;

/**
 * Which of the system's interfaces a run's clients use for their sockets.
 *
 * @param isForced whether the user asked for it, and so no other will do
 */
record SocketChoice(Kind kind, boolean isForced) {
    static final String PROPERTY = "plaza.generator.sockets";

    /** Where io_uring was measured to cost less than epoll. */
    private static final Set<Transport> CHEAPER_ON_IO_URING = Set.of(Transport.WS, Transport.TCP);

    enum Kind {
        IO_URING,
        EPOLL,
        NIO
    }

    record Loops(SocketApi api, EventLoopGroup group) {}

    /** Throws {@link InputException} if the user has asked for one that is unknown, or that this machine lacks. */
    static SocketChoice of(LivePlan plan, ClientHooks hooks) {
        String asked = System.getProperty(PROPERTY, "");
        if (!asked.isEmpty()) {
            return forced(asked);
        }
        return suitsIoUring(plan, hooks) && IoUringSockets.obstacle().isEmpty()
                ? new SocketChoice(Kind.IO_URING, false)
                : withoutIoUring();
    }

    static SocketChoice forced(String name) {
        Kind kind = Names.parseEnum("value of " + PROPERTY, name, Kind.class);
        Optional<String> obstacle = switch (kind) {
            case IO_URING -> IoUringSockets.obstacle();
            case EPOLL -> Optional.ofNullable(Epoll.unavailabilityCause()).map(Sockets::reasonFor);
            case NIO -> Optional.empty();
        };
        if (obstacle.isPresent()) {
            throw unavailable(kind, obstacle.get());
        }
        return new SocketChoice(kind, true);
    }

    /**
     * A client that stops reading must leave the bytes in its socket, to push back on the server, and on io_uring the kernel
     * reads ahead. Slow and wedged clients stop, and so may those of a replay, or of another protocol on a narrow link.
     */
    private static boolean suitsIoUring(LivePlan plan, ClientHooks hooks) {
        Workload workload = plan.workload();
        return workload.protocol().isPlaza()
                && plan.targets().stream().map(Target::transport).allMatch(CHEAPER_ON_IO_URING::contains)
                && workload.cohorts().stream()
                        .noneMatch(
                                cohort -> cohort.has(FaultSchedule.Kind.SLOW) || cohort.has(FaultSchedule.Kind.WEDGE))
                && IntStream.of(plan.clientIds()).allMatch(id -> hooks.script(id) == null);
    }

    Loops open(int count, int socketsPerLoop) {
        SocketApi api = switch (kind) {
            case IO_URING -> IoUringSockets.api(socketsPerLoop);
            case EPOLL -> SocketApi.epoll();
            case NIO -> SocketApi.nio();
        };
        try {
            return new Loops(api, api.newLoops(count, "plaza-load"));
        } catch (IllegalStateException noLoop) {
            if (kind != Kind.IO_URING) {
                throw noLoop;
            }
            if (isForced) {
                throw unavailable(kind, Sockets.reasonFor(noLoop));
            }
            return withoutIoUring().open(count, socketsPerLoop);
        }
    }

    /** For clients that may at any time be told to stop reading. */
    static SocketChoice withoutIoUring() {
        return new SocketChoice(Epoll.isAvailable() ? Kind.EPOLL : Kind.NIO, false);
    }

    private static InputException unavailable(Kind kind, String reason) {
        return new InputException("The generator cannot use %s here (%s). Leave out -D%s, and it takes what there is."
                .formatted(Names.of(kind), reason, PROPERTY));
    }
}
