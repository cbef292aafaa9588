package plaza.loadgen.client.socket;

import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.unix.Socket;
import io.netty.channel.uring.IoUring;
import io.netty.channel.uring.IoUringBufferRingConfig;
import io.netty.channel.uring.IoUringChannelOption;
import io.netty.channel.uring.IoUringDatagramChannel;
import io.netty.channel.uring.IoUringFixedBufferRingAllocator;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringIoHandlerConfig;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.channel.uring.IoUringSocketChannel;
import java.util.Optional;
import plaza.engine.internal.transport.SocketApi;
import plaza.engine.internal.transport.Sockets;

/**
 * Sockets on Linux's io_uring. A stream asks once for all that it will receive, and the kernel puts that into buffers which
 * the loop's streams share. So a frame takes no system call of its own, and a quiet stream holds no buffer.
 */
public final class IoUringSockets {
    public static final String NAME = "io_uring";

    /** The value of {@link IoUringChannelOption#IO_URING_BUFFER_GROUP_ID} that names a loop's shared buffers. */
    public static final short BUFFER_GROUP = 1;

    /** A longer message takes several. */
    private static final int BUFFER_BYTES = 2048;

    /** A loop starts with this many buffers, and adds as many whenever it runs out. */
    private static final int BUFFERS_PER_STEP = 128;

    private static final int FEWEST_BUFFERS = 1024;
    /** Netty counts them in a short. */
    private static final int MOST_BUFFERS = 16_384;

    private static final int SUBMISSIONS = 256;
    /** Room for every socket to report a read, a write and its end at once. */
    private static final int COMPLETIONS_PER_BUFFER = 4;

    private IoUringSockets() {}

    /** Why this process cannot use it, if it cannot. */
    public static Optional<String> obstacle() {
        if (!IoUring.isAvailable()) {
            return Optional.of(Sockets.reasonFor(IoUring.unavailabilityCause()));
        }
        return IoUring.isRegisterBufferRingSupported() && IoUring.isRecvMultishotEnabled()
                ? Optional.empty()
                : Optional.of("it needs the shared buffers and multishot receives of Linux 6.0");
    }

    /** Its rings count against {@code ulimit -l}, so making its loops can fail even with no {@link #obstacle}. */
    public static SocketApi api(int socketsPerLoop) {
        return new SocketApi(
                NAME,
                rings(socketsPerLoop),
                IoUringSockets::newStream,
                IoUringDatagramChannel::new,
                IoUringServerSocketChannel::new);
    }

    private static IoHandlerFactory rings(int sockets) {
        // The kernel takes only a power of two.
        int buffers = Integer.highestOneBit(2 * Math.min(Math.max(sockets, FEWEST_BUFFERS), MOST_BUFFERS) - 1);
        IoHandlerFactory rings = IoUringIoHandler.newFactory(new IoUringIoHandlerConfig()
                .setRingSize(SUBMISSIONS)
                .setCqSize(COMPLETIONS_PER_BUFFER * buffers)
                .setBufferRingConfig(IoUringBufferRingConfig.builder()
                        .bufferGroupId(BUFFER_GROUP)
                        .bufferRingSize((short) buffers)
                        .batchSize(BUFFERS_PER_STEP)
                        .incremental(false)
                        .allocator(new IoUringFixedBufferRingAllocator(BUFFER_BYTES))
                        .build()));
        return loop -> new DrainingIoHandler(rings.newHandler(loop));
    }

    private static Channel newStream() {
        IoUringSocketChannel stream = new IoUringSocketChannel();
        stream.config().setOption(IoUringChannelOption.IO_URING_BUFFER_GROUP_ID, BUFFER_GROUP);
        stream.pipeline().addFirst(new ImmediateWrites((Socket) stream.fd()));
        return stream;
    }
}
