package plaza.loadgen.run.live;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.client.protocol.colyseus.state.Versions;

/**
 * Refuses a Colyseus that is later than plaza knows, whose patches might decode and yet mean something else. Only its
 * root page tells, and only unless the application has one of its own. An earlier version shows in its handshake.
 */
final class ColyseusVersionCheck {
    private static final Pattern BANNER = Pattern.compile("Colyseus ((\\d+\\.\\d+)\\.[\\w.-]+)");

    private ColyseusVersionCheck() {}

    /** Throws {@link InputException} if the page names another version. */
    static void check(Target target, String rootPage) {
        Matcher banner = BANNER.matcher(rootPage);
        if (banner.matches() && !Versions.SUPPORTED.contains(banner.group(2))) {
            throw new InputException("The server at %s runs Colyseus %s, and plaza speaks %s. Look for a later plaza."
                    .formatted(target, banner.group(1), Versions.RANGE));
        }
    }
}
