package plaza.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Passes TCP connections on loopback to a server, until a test has it misbehave towards sessions. Routes always pass. */
final class Relay implements AutoCloseable {
    volatile boolean refusesSessions;
    volatile boolean silencesSessions;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Relay(int serverPort) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                threads.submit(() -> relay(client, serverPort));
            }
        });
    }

    String url() {
        return "tcp://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private boolean relay(Socket client, int serverPort) throws IOException {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            int first = client.getInputStream().read();
            boolean isSession = first != 'G';
            if (!(isSession && refusesSessions)) {
                server.getOutputStream().write(first);
                threads.submit(() -> copy(server, client, isSession));
                copy(client, server, isSession);
            }
            return isSession;
        }
    }

    private boolean copy(Socket from, Socket to, boolean isSession) throws IOException {
        byte[] bytes = new byte[4096];
        for (int length = from.getInputStream().read(bytes);
                length > 0;
                length = from.getInputStream().read(bytes)) {
            if (!(isSession && silencesSessions)) {
                to.getOutputStream().write(bytes, 0, length);
            }
        }
        if (!(isSession && silencesSessions)) {
            to.close();
        }
        return isSession;
    }
}
