package plaza.loadgen.run.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import plaza.engine.server.Server;

/** A gateway or load balancer on loopback, which chooses for each connection by the head of its request. */
final class ReverseProxy implements AutoCloseable {
    /** Where a connection goes: to the server at this port, or if that is 0, nowhere but to this answer. */
    record Choice(int port, String answer) {
        static Choice of(Server server) {
            return new Choice(server.port(), "");
        }

        static Choice answering(String status, String headers, String body) {
            return new Choice(
                    0,
                    "HTTP/1.1 " + status + "\r\n" + headers + "Content-Length: " + body.length() + "\r\n\r\n" + body);
        }
    }

    final List<String> requests = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    ReverseProxy(Function<String, Choice> chooser) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    threads.execute(() -> serve(client, chooser));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    static boolean isUpgrade(String request) {
        return request.toLowerCase(Locale.ROOT).contains("upgrade: websocket");
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }

    private void serve(Socket client, Function<String, Choice> chooser) {
        try (client) {
            byte[] head = new byte[16_384];
            String request =
                    new String(head, 0, Math.max(0, client.getInputStream().read(head)), UTF_8);
            requests.add(request);
            Choice choice = chooser.apply(request);
            if (choice.port() == 0) {
                client.getOutputStream().write(choice.answer().getBytes(UTF_8));
                return;
            }
            try (Socket server = new Socket(InetAddress.getLoopbackAddress(), choice.port())) {
                server.getOutputStream().write(request.getBytes(UTF_8));
                threads.execute(() -> relay(client, server));
                relay(server, client);
            }
        } catch (IOException gone) {
            // The client sees its connection end.
        }
    }

    private static void relay(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException gone) {
            // The other side sees its connection end.
        }
    }
}
