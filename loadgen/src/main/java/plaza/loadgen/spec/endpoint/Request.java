package plaza.loadgen.spec.endpoint;

/**
 * What one connection asks of a server in its WebSocket upgrade. The query and the headers are secrets.
 *
 * @param path percent-encoded, from its first slash
 * @param query percent-encoded and without its question mark, or an empty string
 */
public record Request(String path, String query, RequestHeaders headers) {
    public static final Request ROOT = new Request("/", "", RequestHeaders.NONE);

    /** As they stand in the request's first line. */
    public String pathAndQuery() {
        return query.isEmpty() ? path : path + "?" + query;
    }

    @Override
    public String toString() {
        return path;
    }
}
