package plaza.engine.internal.endpoint;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import okhttp3.HttpUrl;
import plaza.engine.text.InputException;

/**
 * What one connection asks of a server in its WebSocket upgrade. The query and the headers are secrets.
 *
 * @param path percent-encoded, from its first slash
 * @param query percent-encoded and without its question mark, or an empty string
 */
public record Request(String path, String query, RequestHeaders headers) {
    public static final Request ROOT = new Request("/", "", RequestHeaders.NONE);

    /** The request for a path that is relative to this one's, with more parameters and headers, which replace any of their names. */
    public Request resolve(String relativePath, Map<String, String> parameters, RequestHeaders more) {
        HttpUrl here = HttpUrl.get("http://server" + path);
        HttpUrl there = here.resolve(relativePath);
        if (there == null || !there.host().equals(here.host()) || there.query() != null) {
            throw new InputException(
                    "A WebSocket opens at a path on the run's own server, such as /rooms/7. Give its query apart.");
        }
        HttpUrl.Builder url = there.newBuilder().encodedQuery(query.isEmpty() ? null : query);
        parameters.forEach(url::setQueryParameter);
        return new Request(
                there.encodedPath(), requireNonNullElse(url.build().encodedQuery(), ""), headers.overriddenBy(more));
    }

    /** As they stand in the request's first line. */
    public String pathAndQuery() {
        return query.isEmpty() ? path : path + "?" + query;
    }

    @Override
    public String toString() {
        return path;
    }
}
