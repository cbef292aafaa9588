package plaza.loadgen.spec.workload;

import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Bot;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.server.StartDeadline;
import plaza.loadgen.spec.server.WorldLog;
import plaza.loadgen.spec.server.WorldThread;

/** A bot that a user has written in Java. */
public record JavaBot(UserCode code) implements BotSpec {
    /** Takes the path of a source file, or {@code class:NAME}. */
    public static JavaBot of(String reference, List<Path> classpath) {
        if (!UserCode.isNamedBy(reference)) {
            throw new InputException(PlainText.quoted(reference) + " is not a bot. Give a .java file, or class:NAME.");
        }
        UserCode code = UserCode.of(reference, classpath, Bot.class);
        // Finds a wrong class before a server is started for it.
        code.load(Bot.class);
        return new JavaBot(code);
    }

    @Override
    public String name() {
        return code.className();
    }

    @Override
    public String description() {
        return code.className() + " (" + code.checksum() + ")";
    }

    @Override
    public Factory load() {
        Callable<Bot> bots = prepare(code, Bot.class);
        return (values, warnings) -> bots.call();
    }

    /** Static initialisers run now, so that they may take their time without holding up the clients. */
    public static <T> Callable<T> prepare(UserCode code, Class<T> role) {
        Constructor<? extends T> constructor = code.load(role);
        try (WorldThread thread = new WorldThread(StartDeadline.limit(), WorldLog::warn)) {
            return thread.call(() -> {
                UserCode.initialise(constructor.getDeclaringClass());
                return constructor::newInstance;
            });
        }
    }
}
