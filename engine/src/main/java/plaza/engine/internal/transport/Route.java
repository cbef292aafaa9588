package plaza.engine.internal.transport;

import java.util.List;
import java.util.Map;

/** What one HTTP path answers, and to whom. */
public record Route(Audience audience, Handler handler) {
    /** Whom a server with a token answers. */
    public enum Audience {
        ANYONE,
        TOKEN_HOLDERS,
        /** A browser without the token gets the page too, with 401, since the page itself asks for the token. */
        TOKEN_HOLDERS_AND_BROWSERS
    }

    /** It runs off the event loops, so it may wait for the tick to end. */
    public interface Handler {
        Response answer(Map<String, List<String>> query);
    }
}
