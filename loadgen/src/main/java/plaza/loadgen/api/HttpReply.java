package plaza.loadgen.api;

import java.util.List;
import java.util.Map;

/**
 * A server's answer to an HTTP request.
 *
 * @param status such as 200
 * @param headers the values of each header, by its name in lower case
 * @param body decoded as UTF-8
 */
public record HttpReply(int status, Map<String, List<String>> headers, String body) {
    /** Copies the headers. */
    public HttpReply {
        headers = Map.copyOf(headers);
    }

    /** Whether the status is from 200 to 299. */
    public boolean isOk() {
        return status / 100 == 2;
    }
}
