package plaza.loadgen.spec.endpoint;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.loadgen.spec.template.Template;
import plaza.loadgen.spec.template.UrlTemplate;
import plaza.loadgen.spec.template.Values;

/** A request whose URL and headers may have placeholders, which each client fills in for itself. */
public final class RequestTemplate {
    public static final RequestTemplate ROOT = new RequestTemplate(Request.ROOT, "");

    private final Request written;
    private final UrlTemplate url;
    private final HeadersTemplate headers;
    private final Template userInfo;
    private final List<String> names;

    /** Throws {@link InputException} for a placeholder that is not well formed. */
    public RequestTemplate(Target target) {
        this(target.request(), target.userInfo());
    }

    private RequestTemplate(Request written, String userInfo) {
        this.written = written;
        this.userInfo = new Template(userInfo);
        url = new UrlTemplate(written.pathAndQuery());
        headers = new HeadersTemplate(written.headers());
        names = Stream.of(url.names(), headers.names(), this.userInfo.names())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    public List<String> names() {
        return names;
    }

    /**
     * Until a login has saved all the values, a header that lacks one is left out, and the URL has a dash in its place.
     * Throws {@link InputException} for a value that cannot stand where it would.
     */
    public Request fill(Values values) {
        String[] parts =
                url.fill(name -> requireNonNullElse(values.get(name), "-")).split("\\?", 2);
        RequestHeaders filled = headers.fill(values);
        if (!userInfo.names().isEmpty() && userInfo.canBeFilledBy(values)) {
            filled = RequestHeaders.basicAuthorization(userInfo.text(values, UnaryOperator.identity()))
                    .overriddenBy(filled);
        }
        Request request = new Request(parts[0], parts.length == 1 ? "" : parts[1], filled);
        // Clients keep their requests, and most runs have one for all.
        return request.equals(written) ? written : request;
    }
}
