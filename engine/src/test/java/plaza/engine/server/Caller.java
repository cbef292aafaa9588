package plaza.engine.server;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;

/** A peer on the JDK's WebSocket client, which shares no code with Netty. It sends only what a test tells it to. */
final class Caller implements AutoCloseable {
    final WebSocket socket;
    final CompletableFuture<ByteBuffer> pong = new CompletableFuture<>();
    private final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();
    private final CompletableFuture<Close> end = new CompletableFuture<>();

    Caller(Server server) {
        this(Http.CLIENT.newWebSocketBuilder(), server.url());
    }

    Caller(WebSocket.Builder builder, String url) {
        socket = builder.buildAsync(URI.create(url), new Ears()).join();
    }

    static byte[] hello(String token, String resumeToken) {
        return new Hello(0, "caller", token, "", resumeToken).toBytes();
    }

    Caller send(byte[] message) {
        socket.sendBinary(ByteBuffer.wrap(message), true).join();
        return this;
    }

    Welcome join() throws InterruptedException {
        return send(hello("", "")).welcome();
    }

    Welcome welcome() throws InterruptedException {
        return Welcome.read(await(MessageType.WELCOME));
    }

    /** What follows the type byte in the next message of that type. */
    ByteReader await(int type) throws InterruptedException {
        while (true) {
            byte[] message = requireNonNull(messages.poll(Http.PATIENCE_SECONDS, SECONDS), () -> "No message: " + end);
            if (message[0] == type) {
                return new ByteReader().wrap(message, 1, message.length - 1);
            }
        }
    }

    int closeCode() {
        return end.orTimeout(Http.PATIENCE_SECONDS, SECONDS).join().code();
    }

    @Override
    public void close() {
        socket.abort();
    }

    private final class Ears implements WebSocket.Listener {
        private final ByteArrayOutputStream parts = new ByteArrayOutputStream();

        @Override
        public void onOpen(WebSocket webSocket) {
            webSocket.request(Long.MAX_VALUE);
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket webSocket, ByteBuffer data, boolean isLast) {
            while (data.hasRemaining()) {
                parts.write(data.get());
            }
            if (isLast) {
                messages.add(parts.toByteArray());
                parts.reset();
            }
            return done();
        }

        @Override
        public CompletionStage<?> onPong(WebSocket webSocket, ByteBuffer payload) {
            pong.complete(ByteBuffer.allocate(payload.remaining()).put(payload).flip());
            return done();
        }

        @Override
        public CompletionStage<?> onClose(WebSocket webSocket, int code, String reason) {
            end.complete(new Close(code, reason));
            return done();
        }

        @Override
        public void onError(WebSocket webSocket, Throwable error) {
            end.completeExceptionally(error);
        }

        private static CompletionStage<?> done() {
            return CompletableFuture.completedStage(true);
        }
    }
}
