package plaza.cli.flags;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;

/** Reads the URLs that a command is given. {@code @FILE} stands for those in a file, which keeps a secret in one unseen. */
public final class ServerUrls {
    private ServerUrls() {}

    /** The servers, each once and with these headers. */
    public static List<Target> readAll(List<String> arguments, RequestHeaders headers) {
        return arguments.stream()
                .flatMap(argument -> argument.startsWith("@")
                        ? SecretLines.read(Path.of(argument.substring(1)), "URL", Target::parse).stream()
                        : Stream.of(Target.parse(argument)))
                .map(target -> target.with(headers))
                .distinct()
                .toList();
    }

    /** For a command that takes one server. */
    public static Target readOne(String argument, RequestHeaders headers) {
        List<Target> targets = readAll(List.of(argument), headers);
        if (targets.size() > 1) {
            throw new InputException(
                    argument.substring(1) + " has " + targets.size() + " URLs, and this command takes one.");
        }
        return targets.get(0);
    }
}
