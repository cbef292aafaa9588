package plaza.engine.internal.uplink;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.util.ReferenceCountUtil;
import java.net.PortUnreachableException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.transport.DatagramClient;
import plaza.engine.internal.transport.Framing;
import plaza.engine.internal.transport.ReadBuffer;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Datagrams;

/** The end of a channel's pipeline. It is written whole messages as arrays, and queues those that it reads. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the end of the channel.
abstract class MessageHandler extends ChannelDuplexHandler {
    final ArrivalQueue queue;

    private MessageHandler(ArrivalQueue queue) {
        this.queue = queue;
    }

    abstract void send(ChannelHandlerContext context, byte[] message);

    abstract void receive(Object read);

    @Override
    public final void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        send(context, (byte[]) message);
        promise.setSuccess();
    }

    @Override
    public final void channelRead(ChannelHandlerContext context, Object read) {
        try {
            receive(read);
        } finally {
            ReferenceCountUtil.release(read);
        }
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        queue.ended(Close.LOST, "the connection was lost");
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Sockets.escalateIfFatal(cause);
        if (cause instanceof TooLongFrameException) {
            queue.ended(Close.TOO_LARGE, "the server began a message that is longer than any of plaza's");
        } else {
            queue.ended(
                    Close.LOST,
                    cause instanceof PortUnreachableException
                            ? "nothing listens on that port"
                            : Sockets.reasonFor(cause));
        }
    }

    /** Each message after its length. */
    static final class Tcp extends MessageHandler {
        Tcp(ArrivalQueue queue) {
            super(queue);
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            context.pipeline().addFirst(Framing.tcpDecoder(Catalog.MAX_FRAME_BYTES));
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            context.writeAndFlush(Unpooled.copyInt(Framing.TCP_PREFACE));
            queue.opened();
        }

        @Override
        void send(ChannelHandlerContext context, byte[] message) {
            context.write(context.alloc().buffer().writeInt(message.length).writeBytes(message));
        }

        @Override
        void receive(Object read) {
            queue.received(ByteBufUtil.getBytes((ByteBuf) read));
        }
    }

    /** Messages in datagrams, once the server has answered a knock. */
    static final class Udp extends MessageHandler {
        private final Datagrams scratch = new Datagrams();
        private @Nullable DatagramClient datagrams;

        Udp(ArrivalQueue queue) {
            super(queue);
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            datagrams = new DatagramClient(
                    (bytes, offset, length) -> context.writeAndFlush(Unpooled.copiedBuffer(bytes, offset, length)),
                    (bytes, offset, length) -> queue.received(Arrays.copyOfRange(bytes, offset, offset + length)),
                    System.nanoTime());
            knock(context, datagrams);
        }

        @Override
        void send(ChannelHandlerContext context, byte[] message) {
            requireNonNull(datagrams).send(message, message.length, scratch);
        }

        @Override
        void receive(Object read) {
            DatagramClient client = requireNonNull(datagrams);
            ByteBuf datagram = ((DatagramPacket) read).content();
            boolean wasOpen = client.isOpen();
            client.onDatagram(ReadBuffer.copyOf(datagram), 0, datagram.readableBytes());
            if (client.isOpen() && !wasOpen) {
                queue.opened();
            }
        }

        private static void knock(ChannelHandlerContext context, DatagramClient client) {
            if (context.channel().isActive() && !client.isOpen()) {
                client.poll(System.nanoTime());
                context.executor()
                        .schedule(
                                () -> knock(context, client),
                                client.nextDeadlineNanos() - System.nanoTime(),
                                TimeUnit.NANOSECONDS);
            }
        }
    }
}
