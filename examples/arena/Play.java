import static java.lang.ProcessBuilder.Redirect.INHERIT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Serves the arena, its bots and the page in {@code web}, on this machine alone. It needs only a JDK:
 * {@code java examples/arena/Play.java [PORT]}.
 */
public final class Play {
    private static final Path ARENA = Path.of(System.getProperty("jdk.launcher.sourcefile"))
            .toAbsolutePath()
            .resolveSibling("");
    private static final String LISTENING = "listening on ";
    private static final Map<String, String> TYPE_BY_EXTENSION =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "txt", "text/plain");

    private Play() {}

    public static void main(String[] args) throws IOException {
        try {
            play(args.length == 0 ? "7780" : args[0]);
        } catch (IllegalStateException stopped) {
            System.err.println(stopped.getMessage());
            System.exit(1);
        }
    }

    /** Runs until it is interrupted, or throws with the reason why it cannot go on. */
    private static void play(String wantedPort) throws IOException {
        HttpServer pages = listen(wantedPort);
        int port = pages.getAddress().getPort();
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));

        Process server = plaza(
                        "serve",
                        "--world=Arena.java",
                        "--port=0",
                        "--allow-origin=http://127.0.0.1:" + port,
                        "--allow-origin=http://localhost:" + port)
                .redirectError(INHERIT)
                .start();
        String url = server.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith(LISTENING))
                .map(line -> line.substring(LISTENING.length()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The server did not start."));
        Path botsLog = Files.createTempFile("arena-bots", ".log");
        botsLog.toFile().deleteOnExit();
        Process bots = plaza("loadgen", url, "--bot=Hunter.java", "--clients=7", "--duration=12h")
                .redirectErrorStream(true)
                .redirectOutput(botsLog.toFile())
                .start();

        Map<String, byte[]> fromServer = Map.of("client.js", clientOf(url), "server-url.txt", url.getBytes(UTF_8));
        pages.createContext("/", exchange -> answer(exchange, fromServer));
        pages.start();
        System.out.println("Play at http://127.0.0.1:" + port + "/ and stop with Ctrl-C.");

        CompletableFuture.anyOf(server.onExit(), bots.onExit()).join();
        throw new IllegalStateException(server.isAlive() ? Files.readString(botsLog) : "The server has stopped.");
    }

    private static HttpServer listen(String port) throws IOException {
        try {
            return HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port)), 0);
        } catch (BindException | IllegalArgumentException e) {
            throw new IllegalStateException(
                    "The page cannot be served on port " + port + ". Give a free one, as in: java Play.java 7781", e);
        }
    }

    private static ProcessBuilder plaza(String... arguments) {
        String launcher = System.getProperty("os.name").startsWith("Windows") ? "plaza.cmd" : "plaza";
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, ARENA.resolve("../../bin").resolve(launcher).normalize().toString());
        return new ProcessBuilder(command).directory(ARENA.toFile());
    }

    /** A page cannot import it from the server, which is another origin. */
    private static byte[] clientOf(String serverUrl) throws IOException {
        URI module = URI.create(serverUrl.replace("ws://", "http://")).resolve("client.js");
        try (InputStream in = module.toURL().openStream()) {
            return in.readAllBytes();
        }
    }

    /** A file is read for each request, so a reload shows an edit. */
    private static void answer(HttpExchange exchange, Map<String, byte[]> fromServer) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String name = path.equals("/") ? "index.html" : path.substring(1);
            boolean isFile = name.matches("[a-z-]+\\.(html|css|js)") && Files.exists(ARENA.resolve("web/" + name));
            byte[] body = isFile ? Files.readAllBytes(ARENA.resolve("web/" + name)) : fromServer.get(name);
            if (body == null) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            String type = TYPE_BY_EXTENSION.get(name.substring(name.indexOf('.') + 1));
            exchange.getResponseHeaders().add("Content-Type", type + "; charset=utf-8");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
