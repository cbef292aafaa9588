package plaza.loadgen.client.socket;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import java.util.function.LongSupplier;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.transport.Framing;
import plaza.loadgen.client.link.Dialer;

/** Messages on plain TCP, each after its length. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the end of the channel.
final class TcpSocket extends NettySocket {
    TcpSocket(Dialer.Events events, LongSupplier clockNanos) {
        super(events, clockNanos);
    }

    @Override
    void prepare(ChannelPipeline pipeline) {
        pipeline.addLast(Framing.tcpDecoder(Catalog.MAX_FRAME_BYTES));
    }

    @Override
    Object wrap(ByteBufAllocator allocator, byte[] bytes, int offset, int length) {
        return allocator.directBuffer(Integer.BYTES + length).writeInt(length).writeBytes(bytes, offset, length);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        context.writeAndFlush(context.alloc().directBuffer(Integer.BYTES).writeInt(Framing.TCP_PREFACE));
        opened(context);
    }
}
