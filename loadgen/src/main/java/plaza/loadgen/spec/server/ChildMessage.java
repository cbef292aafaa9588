package plaza.loadgen.spec.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;

/**
 * What a child server tells its parent, on a standard output that {@code System.out} does not reach. The JVM and a
 * world's own subprocesses can still write there, so each line starts with a random tag that the parent has chosen.
 */
public record ChildMessage(Kind kind, String text) {
    /** What the text is. */
    public enum Kind {
        /** The server's URL. */
        LISTENING,
        WARNING,
        /** Why the server cannot start. */
        FAILED,
        /** The URL of the scratch server that was asked for. */
        SCRATCH_OPEN,
        SCRATCH_CLOSED
    }

    /** The byte on its standard input that asks the child to open a scratch server, or to close the open one. */
    public static final int TOGGLE_SCRATCH = '!';

    /** Starts with a line break, since another writer may have left half a line. */
    public String toLine(String tag) {
        return "\n" + tag + " " + kind + " " + URLEncoder.encode(text, UTF_8);
    }

    /** The message in a line, if the line has the tag. */
    public static Optional<ChildMessage> parse(String tag, String line) {
        String[] words = line.split(" ", 3);
        return words.length == 3 && words[0].equals(tag)
                ? Optional.of(new ChildMessage(Kind.valueOf(words[1]), URLDecoder.decode(words[2], UTF_8)))
                : Optional.empty();
    }
}
