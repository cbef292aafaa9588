package plaza.loadgen.spec.steps;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.spec.endpoint.HeadersTemplate;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.template.UrlTemplate;
import plaza.loadgen.spec.template.Values;

/** An HTTP request that a client makes before it connects. */
public record HttpStep(
        int line,
        String method,
        UrlTemplate url,
        HeadersTemplate headers,
        @Nullable TreeTemplate body,
        boolean isForm,
        Duration timeout,
        Metric metric,
        Saves saves) {
    /** No client waits longer for any HTTP answer. */
    public static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(15);

    public List<String> names() {
        return Stream.of(url.names(), headers.names(), body == null ? List.<String>of() : body.names())
                .flatMap(List::stream)
                .toList();
    }

    /** As JSON or as a form, or else a text as it was written. With no body it is empty. */
    public String bodyText(Values values) {
        Object tree = body == null ? "" : body.fill(values);
        if (isForm && tree instanceof Map<?, ?> fields) {
            return fields.entrySet().stream()
                    .map(field -> inForm(field.getKey()) + "=" + inForm(field.getValue()))
                    .collect(Collectors.joining("&"));
        }
        return tree instanceof String text ? text : PlainValues.json(tree);
    }

    private static String inForm(@Nullable Object value) {
        return value == null ? "" : UrlTemplate.escape(PlainValues.text(value));
    }
}
