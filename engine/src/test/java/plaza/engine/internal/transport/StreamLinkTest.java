package plaza.engine.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.wire.Close;

class StreamLinkTest {
    /** The loop looks at once, in the same task, so the time that a close may linger cannot have passed. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theStreamEndsAsSoonAsBothSidesHaveSentTheirClose(boolean isClientFirst) throws Exception {
        EventLoopGroup loops = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try (ServerSocket client = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                SocketChannel socket = SocketChannel.open(client.getLocalSocketAddress());
                Socket accepted = client.accept()) {
            NioSocketChannel channel = new NioSocketChannel(socket);
            loops.register(channel).sync();
            StreamLink link = new StreamLink(channel, Framing.WEBSOCKET, () -> 0);
            Runnable serverCloses = () -> link.send(OutboundMessage.of(new Close(Close.NORMAL, "").toBytes()));

            List<Boolean> hasEnded = loops.submit(() -> {
                        (isClientFirst ? (Runnable) link::onCloseRead : serverCloses).run();
                        boolean afterOne = channel.isOutputShutdown();
                        (isClientFirst ? serverCloses : (Runnable) link::onCloseRead).run();
                        return List.of(afterOne, channel.isOutputShutdown());
                    })
                    .get();

            assertThat(hasEnded).containsExactly(false, true);
            assertThat(accepted.getInputStream().readAllBytes()).asHexString().isEqualTo("880203E8");
        } finally {
            loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).sync();
        }
    }
}
