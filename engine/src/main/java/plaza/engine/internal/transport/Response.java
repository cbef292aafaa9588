package plaza.engine.internal.transport;

import io.netty.handler.codec.http.HttpResponseStatus;

/** The answer to an HTTP request. */
public record Response(HttpResponseStatus status, String contentType, String body) {
    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";

    public static Response ok(String contentType, String body) {
        return new Response(HttpResponseStatus.OK, contentType, body);
    }

    public static Response ok(String text) {
        return ok(PLAIN_TEXT, text);
    }

    public static Response badRequest(String why) {
        return refusal(HttpResponseStatus.BAD_REQUEST, why);
    }

    public static Response unavailable(String why) {
        return refusal(HttpResponseStatus.SERVICE_UNAVAILABLE, why);
    }

    static Response refusal(HttpResponseStatus status, String why) {
        return new Response(status, PLAIN_TEXT, why + "\n");
    }

    Response withStatus(HttpResponseStatus other) {
        return new Response(other, contentType, body);
    }
}
