package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Keeps a listening socket from using up the process's file descriptors, without which a JVM cannot even load a class.
 * Sessions stop short of the last sockets, so the routes still answer and a client can be told why it is refused.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A pause that the end of the server cuts short needs no ending.
final class DescriptorLimiter extends ChannelInboundHandlerAdapter {
    static final String REFUSAL = "the server is out of file descriptors: raise its ulimit -n";

    private static final int SPARE_FOR_THE_JVM = 32;
    private static final int SPARE_FOR_ROUTES = 16;
    private static final int PAUSE_MILLIS = 20;

    private final Consumer<String> warnings;
    private final AtomicInteger sockets = new AtomicInteger();
    private final AtomicInteger sessions = new AtomicInteger();
    private final AtomicBoolean hasWarned = new AtomicBoolean();
    /** Measured at the first connection, since the management classes would slow the start. */
    private volatile long maxSockets;

    DescriptorLimiter(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Says whether an accepted socket may become a session, and if so counts it as one until it closes. */
    boolean admitsSession(Channel socket) {
        if (sessions.incrementAndGet() > maxSockets - SPARE_FOR_ROUTES) {
            sessions.decrementAndGet();
            warnOnce("There are file descriptors for only " + (maxSockets - SPARE_FOR_ROUTES)
                    + " sessions on WebSocket and TCP, and others are refused.");
            return false;
        }
        socket.closeFuture().addListener(closed -> sessions.decrementAndGet());
        return true;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object socket) {
        if (maxSockets == 0) {
            maxSockets = Math.max(SPARE_FOR_ROUTES, freeDescriptors() - SPARE_FOR_THE_JVM);
        }
        if (sockets.incrementAndGet() >= maxSockets) {
            pause(context);
        }
        ((Channel) socket).closeFuture().addListener(closed -> sockets.decrementAndGet());
        context.fireChannelRead(socket);
    }

    /** The application, or the rest of the machine, can take the descriptors too. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Sockets.escalateIfFatal(cause);
        warnOnce("Cannot accept connections for now: " + Sockets.reasonFor(cause) + ".");
        pause(context);
    }

    /** Connections wait in the kernel's backlog meanwhile. */
    private void pause(ChannelHandlerContext context) {
        context.channel().config().setAutoRead(false);
        context.executor().schedule(() -> resume(context), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void resume(ChannelHandlerContext context) {
        if (sockets.get() > 0 && sockets.get() >= maxSockets) {
            pause(context);
        } else if (context.channel().isOpen()) {
            context.channel().config().setAutoRead(true);
        }
    }

    private void warnOnce(String trouble) {
        if (!hasWarned.getAndSet(true)) {
            warnings.accept(trouble + " Raise the limit with ulimit -n, and start the server again.");
        }
    }

    private static long freeDescriptors() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof com.sun.management.UnixOperatingSystemMXBean unix
                        && unix.getMaxFileDescriptorCount() > 0
                ? unix.getMaxFileDescriptorCount() - unix.getOpenFileDescriptorCount()
                : Integer.MAX_VALUE;
    }
}
