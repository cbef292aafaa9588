package plaza.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ServerSocketFactory;

/** A server on loopback that answers each connection as a test scripts it, with no code of plaza's or Netty's. */
final class Impostor implements AutoCloseable {
    /** What to do with one connection, which then stays open until the other side closes it. */
    interface Script {
        void play(Call call) throws Exception;
    }

    private final ServerSocket listener;

    /** Takes the scripts for the HTTP routes and for sessions. */
    Impostor(Script routes, Script sessions) throws IOException {
        this(ServerSocketFactory.getDefault(), routes, sessions);
    }

    Impostor(ServerSocketFactory sockets, Script routes, Script sessions) throws IOException {
        listener = sockets.createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        inBackground(() -> {
            while (true) {
                Socket socket = listener.accept();
                inBackground(() -> {
                    try (socket) {
                        Call call = new Call(socket);
                        (call.isRoute() ? routes : sessions).play(call);
                        call.in.transferTo(OutputStream.nullOutputStream());
                    }
                });
            }
        });
    }

    String url(String scheme) {
        return scheme + "://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private interface Job {
        void run() throws Exception;
    }

    private static void inBackground(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (Exception theOtherSideLeft) {
                // Every script ends so.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** One connection, whose HTTP request has been read if it began with one. */
    static final class Call {
        private final DataInputStream in;
        private final OutputStream out;
        private final StringBuilder request = new StringBuilder();

        private Call(Socket socket) throws IOException {
            in = new DataInputStream(socket.getInputStream());
            out = socket.getOutputStream();
            do {
                request.append((char) in.readUnsignedByte());
            } while ((request.charAt(0) == 'G' || request.charAt(0) == 'P') && request.indexOf("\r\n\r\n") < 0);
        }

        private boolean isRoute() {
            return asksFor("/catalog") || asksFor("/stats");
        }

        boolean asksFor(String path) {
            return request.indexOf("GET " + path) == 0;
        }

        boolean postsTo(String path) {
            return request.indexOf("POST " + path + " ") == 0;
        }

        boolean hasHeader(String line) {
            return request.toString()
                    .toLowerCase(Locale.ROOT)
                    .contains("\r\n" + line.toLowerCase(Locale.ROOT) + "\r\n");
        }

        Call text(String text) throws IOException {
            out.write(text.getBytes(ISO_8859_1));
            return this;
        }

        Call hex(String hex) throws IOException {
            out.write(HexFormat.of().parseHex(hex));
            return this;
        }

        void answer(String status, String body) throws IOException {
            text("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n"
                    + body);
        }

        void repeat(String text, int gapMillis) throws IOException, InterruptedException {
            while (true) {
                text(text);
                Thread.sleep(gapMillis);
            }
        }

        /** Takes more lines for the answer's head. */
        Call upgrade(String... headers) throws Exception {
            Matcher key = Pattern.compile("(?i)sec-websocket-key: (\\S+)").matcher(request);
            String proof = (key.find() ? key.group(1) : "") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(proof.getBytes(ISO_8859_1));
            return text("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    + Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining())
                    + "Sec-WebSocket-Accept: " + Base64.getEncoder().encodeToString(digest) + "\r\n\r\n");
        }

        /** Sends a WebSocket frame of up to 64 KiB, whose first byte is given. */
        Call frame(int first, byte[] payload) throws IOException {
            hex("%02x".formatted(first) + (payload.length < 126 ? "%02x" : "7e%04x").formatted(payload.length));
            out.write(payload);
            return this;
        }

        /** The payload of the next short WebSocket frame with this first byte. A frame with no mask is an error. */
        byte[] await(int first) throws IOException {
            while (true) {
                int found = in.readUnsignedByte();
                int length = in.readUnsignedByte() - 0x80;
                byte[] mask = in.readNBytes(4);
                byte[] payload = in.readNBytes(length);
                for (int i = 0; i < length; i++) {
                    payload[i] ^= mask[i % 4];
                }
                if (found == first) {
                    return payload;
                }
            }
        }
    }
}
