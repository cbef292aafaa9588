package plaza.cli.shell;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.cli.flags.ServerUrls;
import plaza.cli.process.EntryPoint;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.run.live.ChildServer;
import plaza.loadgen.run.live.SteeredRun;
import plaza.loadgen.spec.endpoint.RequestHeaders;
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.endpoint.Transport;
import plaza.loadgen.spec.endpoint.Trust;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;

/** What the shell keeps from one line to the next: its server and its clients. */
public final class ShellSession implements AutoCloseable {
    static final String EVERYBODY = "all";

    private final String token;
    private final List<String> logins;
    private final RequestHeaders headers;
    private final Trust trust;
    private final PrintWriter err;
    private @Nullable ChildServer ownServer;
    private @Nullable SteeredRun run;

    public ShellSession(String token, List<String> logins, RequestHeaders headers, Trust trust, PrintWriter err) {
        this.token = token;
        this.logins = logins;
        this.headers = headers;
        this.trust = trust;
        this.err = err;
    }

    boolean isConnected() {
        return run != null;
    }

    public Target connect(String url) {
        return connect(url, RequestHeaders.NONE);
    }

    /** Takes headers for this server alone, which replace the shell's own of the same name. */
    Target connect(String url, RequestHeaders more) {
        requireNoServer();
        Target target = ServerUrls.readOne(url, headers.overriddenBy(more));
        run = new SteeredRun(target, token, logins, trust);
        return target;
    }

    /** Starts a server in another JVM and connects to it. */
    Target start(ServerSpec spec, Transport transport) {
        requireNoServer();
        headers.checkFits(transport);
        ownServer = ChildServer.start(
                EntryPoint.CLASS_NAME, spec, token, warning -> err.println("warning: " + PlainText.of(warning)));
        Target target = ownServer.target().over(transport);
        try {
            run = new SteeredRun(target.with(headers), token, logins, trust);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
        return target;
    }

    SteeredRun run() {
        if (run == null) {
            throw new InputException("There is no server yet. Use 'add 10', 'start' or 'connect URL' first.");
        }
        return run;
    }

    int clientCount() {
        return run == null ? 0 : run.clients().size();
    }

    /** The ids of the clients that a word names: a cohort, an id or {@code all}. There is at least one. */
    List<Integer> select(String who) {
        SortedMap<Integer, String> clients = run().clients();
        String name = Names.fold(who);
        boolean isId = who.matches("\\d+");
        if (!isId && !groups().contains(name)) {
            throw Names.unknown("cohort", who, groups());
        }
        List<Integer> ids = clients.entrySet().stream()
                .filter(client -> name.equals(EVERYBODY)
                        || name.equals(client.getValue())
                        || who.equals(client.getKey().toString()))
                .map(Map.Entry::getKey)
                .toList();
        if (ids.isEmpty()) {
            throw new InputException("There is no client " + (isId ? "" : "in ") + PlainText.quoted(who)
                    + ". 'clients' lists them, and 'add' adds some.");
        }
        return ids;
    }

    static List<String> groups() {
        return Stream.concat(Stream.of(EVERYBODY), Cohort.BUILT_IN.stream()).toList();
    }

    /** Has the clients leave and stops the shell's own server. Another can follow. */
    @Override
    public void close() {
        try {
            if (run != null) {
                run.close();
            }
        } finally {
            run = null;
            if (ownServer != null) {
                ownServer.close();
                ownServer = null;
            }
        }
    }

    private void requireNoServer() {
        if (isConnected()) {
            throw new InputException("The shell has a server already. Use 'stop' first.");
        }
    }
}
