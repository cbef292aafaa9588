package plaza.engine.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.util.List;
import java.util.concurrent.Executor;

/** Tells TLS, plain TCP and HTTP apart by a socket's first bytes, so that they can share a port. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close shows as the end of the channel.
final class ProtocolSniffer extends ByteToMessageDecoder {
    private static final int TLS_HANDSHAKE = 0x16;

    private final StreamHandshake gate;
    private final Executor routeRunner;

    ProtocolSniffer(StreamHandshake gate, Executor routeRunner) {
        this.gate = gate;
        this.routeRunner = routeRunner;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (in.readableBytes() < Integer.BYTES) {
            return;
        }
        ChannelPipeline pipeline = context.pipeline();
        SslContext tls = gate.service.access().tls();
        if (in.getInt(in.readerIndex()) == Framing.TCP_PREFACE) {
            in.skipBytes(Integer.BYTES);
            gate.openTcp();
        } else if (in.getByte(in.readerIndex()) != TLS_HANDSHAKE) {
            HttpLimits.addDecoders(pipeline);
            pipeline.addLast(new HttpRequestHandler(gate, routeRunner));
        } else if (tls != null && pipeline.get(SslHandler.class) == null) {
            pipeline.addLast(tls.newHandler(context.alloc()), new ProtocolSniffer(gate, routeRunner));
        } else {
            in.skipBytes(in.readableBytes());
            context.close();
        }
        pipeline.remove(this);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }
}
