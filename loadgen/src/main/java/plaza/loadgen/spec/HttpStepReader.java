package plaza.loadgen.spec;

import static java.util.Objects.requireNonNullElse;

import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.endpoint.HeadersTemplate;
import plaza.loadgen.spec.steps.HttpStep;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.template.UrlTemplate;

/** Reads an {@code http} step. Its query, its headers and its body may hold secrets, and are in no message or checksum. */
final class HttpStepReader {
    static final List<String> KEYS = List.of("method", "url", "headers", "body");

    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");
    private static final String FORM = "application/x-www-form-urlencoded";

    /** No placeholder comes before the path, so that no value can choose the host. */
    private static final Pattern URL =
            Pattern.compile("(?is)(?:(https?://)(?:[^/\\\\?$]*@)?([^/\\\\?$@]+))?(/(?![/\\\\])[^?]*)?");

    /** For a request that names no metric. */
    private static final Metric HTTP_TIME = Metric.named("http_time", Unit.MILLISECONDS);

    private HttpStepReader() {}

    static HttpStep read(Node step, StepValueReader values) {
        Node http = step.get("http");
        if (!http.isMap()) {
            throw http.mistake("Give the request as keys with values, as in {method: POST, url: /login}.");
        }
        http.asMap(KEYS);
        RequestHeaders written =
                http.find("headers").map(ScenarioFiles::headers).orElse(RequestHeaders.NONE);
        HeadersTemplate headers = http.check(written, HeadersTemplate::new);
        values.use(headers.names(), http);
        TreeTemplate body = http.find("body").map(values::secretMessage).orElse(null);
        String method =
                http.find("method").map(node -> node.as(HttpStepReader::method)).orElse(body == null ? "GET" : "POST");
        Duration timeout = values.timeout(step);
        if (timeout.compareTo(HttpStep.LONGEST_TIMEOUT) > 0) {
            throw step.get("timeout")
                    .mistake("A request can take at most " + Units.formatDuration(HttpStep.LONGEST_TIMEOUT) + ".");
        }
        return new HttpStep(
                step.line(),
                values.note("method", method),
                url(http.get("url"), values),
                headers,
                body,
                written.all().stream()
                        .anyMatch(header ->
                                header.isNamed("Content-Type") && header.value().startsWith(FORM)),
                timeout,
                step.find("metric").map(values::metric).orElse(HTTP_TIME),
                values.saves(step));
    }

    private static String method(String given) {
        String method = given.toUpperCase(Locale.ROOT);
        if (!METHODS.contains(method)) {
            throw Names.unknown("method", given, METHODS);
        }
        return method;
    }

    /** Like the server's own, the host is no part of the workload. */
    private static UrlTemplate url(Node node, StepValueReader values) {
        UrlTemplate url = node.as(UrlTemplate::new);
        Matcher parts = URL.matcher(url.withoutQuery());
        if (url.withoutQuery().isEmpty() || !parts.matches()) {
            throw node.mistake(
                    "Give a path such as /login, or a URL that begins with http:// or https://. Only its path and query can have placeholders.");
        }
        if (parts.group(1) != null) {
            node.check(parts.group(1) + parts.group(2), Target::parse);
        }
        values.note("path", requireNonNullElse(parts.group(3), "/"));
        values.use(url.names(), node);
        return url;
    }
}
