package plaza.loadgen.spec.server;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.server.Server;
import plaza.engine.text.InputException;

/** A second server in a child's JVM, which takes the warm-up's load in place of the real one. */
public final class ScratchServer {
    private static final ChildMessage CLOSED = new ChildMessage(ChildMessage.Kind.SCRATCH_CLOSED, "");

    private final Supplier<ServerSpec> real;
    private @Nullable Server server;

    public ScratchServer(Supplier<ServerSpec> real) {
        this.real = real;
    }

    /** Opens the server or closes it, and gives the answer for the parent. One that cannot open is reported as closed. */
    public ChildMessage toggle() {
        if (server != null) {
            server.close();
            server = null;
            // Otherwise the real run would pause to collect what the scratch server has left.
            System.gc();
            return CLOSED;
        }
        ServerSpec spec = standInFor(real.get());
        try {
            server = Server.of(Worlds.create(spec))
                    .settings(Worlds.settingsOf(spec))
                    .options(spec.options())
                    .port(0)
                    .warnings(warning -> {})
                    .start();
            return new ChildMessage(ChildMessage.Kind.SCRATCH_OPEN, server.url());
        } catch (InputException optionsSuitOnlyTheRealWorld) {
            return CLOSED;
        }
    }

    /** A user's world may have effects that must not happen twice, so a built-in one takes its place. */
    private static ServerSpec standInFor(ServerSpec real) {
        ServerSpec usual = ServerSpec.defaults().withOptions(real.options()).withTiers(real.hasTiers());
        return ServerSpec.BUILT_IN_WORLDS.contains(real.world()) ? usual.withWorld(real.world()) : usual;
    }
}
