package plaza.engine.internal.uplink;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.EOFException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.ConnectionSpec;
import okhttp3.Dispatcher;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;

/** plaza's messages on a WebSocket, which answers the server's probes by itself as a browser's does. */
final class WebSocketUplink extends SocketUplink {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);
    /** The statuses below 500 that mean "not now". A gateway that gives any other would give it again. */
    private static final Set<Integer> PASSING_STATUSES = Set.of(101, 408, 425, 429);

    private final ExecutorService threads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("plaza-client", true));
    private final OkHttpClient http;
    private final Request upgrade;
    private @Nullable WebSocket socket;

    WebSocketUplink(Target target, Trust trust) {
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .dispatcher(new Dispatcher(threads))
                .socketFactory(new NoDelaySockets())
                .followRedirects(false)
                .webSocketCloseTimeout(CLOSE_TIMEOUT);
        http = (target.transport() == Transport.WSS
                        ? trust.applyTo(client)
                        : client.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)))
                .build();
        Headers.Builder headers = new Headers.Builder();
        target.headersOf(target.request())
                .all()
                .forEach(header -> headers.addUnsafeNonAscii(header.name(), header.value()));
        upgrade = new Request.Builder()
                .url(target.wholeUrl())
                .headers(headers.build())
                .build();
    }

    @Override
    void open(ArrivalQueue queue) {
        socket = http.newWebSocket(upgrade, new Reader(queue));
    }

    @Override
    public void send(byte[] bytes, int length) {
        if (socket != null && bytes[0] == MessageType.CLOSE) {
            Close close = Close.read(new ByteReader().wrap(bytes, 1, length - 1));
            socket.close(close.code(), close.reason());
            // It ends by itself, once the server has answered.
            socket = null;
        } else if (socket != null) {
            socket.send(ByteString.of(bytes, 0, length));
        }
    }

    @Override
    void hangUp() {
        if (socket != null) {
            socket.cancel();
            socket = null;
        }
    }

    @Override
    public boolean isReliable() {
        return true;
    }

    @Override
    public void close() {
        disconnect();
        threads.shutdown();
    }

    private static final class Reader extends WebSocketListener {
        private final ArrivalQueue queue;

        Reader(ArrivalQueue queue) {
            this.queue = queue;
        }

        @Override
        public void onOpen(WebSocket socket, Response response) {
            queue.opened();
        }

        @Override
        public void onMessage(WebSocket socket, ByteString message) {
            queue.received(message.toByteArray());
        }

        @Override
        public void onMessage(WebSocket socket, String text) {
            queue.ended(Close.PROTOCOL_ERROR, "the server sent text, so it is not plaza");
        }

        @Override
        public void onClosing(WebSocket socket, int code, String reason) {
            socket.close(Close.NORMAL, null);
            queue.ended(code, reason);
        }

        @Override
        public void onFailure(WebSocket socket, Throwable failure, @Nullable Response response) {
            if (response != null) {
                boolean mayPass = response.code() >= 500 || PASSING_STATUSES.contains(response.code());
                queue.ended(
                        mayPass ? Close.LOST : Close.REFUSED,
                        "the server answered the WebSocket upgrade with HTTP " + response.code());
            } else if (failure instanceof ProtocolException) {
                // Its message quotes the answer, which may quote the request's secrets.
                queue.ended(Close.LOST, "the server does not speak WebSocket");
            } else if (failure instanceof SSLPeerUnverifiedException) {
                queue.ended(Close.LOST, Trust.notFor(socket.request().url().host()));
            } else {
                queue.ended(
                        Close.LOST,
                        failure instanceof EOFException ? "the connection was lost" : Sockets.reasonFor(failure));
            }
        }
    }
}
