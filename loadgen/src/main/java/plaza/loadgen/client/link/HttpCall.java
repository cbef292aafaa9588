package plaza.loadgen.client.link;

import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.loadgen.api.HttpReply;

/**
 * One HTTP request of a client's, such as a login.
 *
 * @param url whole, or relative to the server's. Only the server's own host and port get the run's headers.
 * @param body sent as JSON unless the headers give another {@code Content-Type}, or an empty string for none
 */
public record HttpCall(String method, String url, RequestHeaders headers, String body) {
    /** Hears once how a call ended, on the clients' own thread and never from within a call to the link. */
    public interface Listener {
        void onReply(HttpReply reply, long nowNanos);

        void onFailure(String reason, long nowNanos);
    }

    /** Whether a status other than the one hoped for is final. One that tells of overload is worth another try. */
    public static boolean isRefusal(int status) {
        return status < 500 && status != 408 && status != 429;
    }

    /** The rest may hold secrets. */
    @Override
    public String toString() {
        return method;
    }
}
