package plaza.loadgen.client.socket;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import javax.net.ssl.SSLPeerUnverifiedException;
import plaza.engine.internal.endpoint.Trust;

/** Follows an {@link SslHandler}, and lets the socket become active only once the server has proved its name. */
final class ServerNameCheck extends ChannelInboundHandlerAdapter {
    private final Trust trust;
    private final String host;

    ServerNameCheck(Trust trust, String host) {
        this.trust = trust;
        this.host = host;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        SslHandler tls = context.pipeline().get(SslHandler.class);
        tls.handshakeFuture().addListener(handshake -> {
            if (!handshake.isSuccess()) {
                context.fireExceptionCaught(handshake.cause());
            } else if (trust.isFor(host, tls.engine().getSession())) {
                context.fireChannelActive();
                context.pipeline().remove(this);
            } else {
                context.fireExceptionCaught(new SSLPeerUnverifiedException(Trust.notFor(host)));
            }
        });
    }
}
