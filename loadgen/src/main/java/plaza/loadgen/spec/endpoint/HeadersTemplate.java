package plaza.loadgen.spec.endpoint;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.loadgen.spec.template.Template;
import plaza.loadgen.spec.template.Values;

/** Headers whose values may have placeholders. */
public final class HeadersTemplate {
    private final Map<String, Template> valuesByName = new LinkedHashMap<>();

    /** Throws {@link InputException} for a placeholder that is not well formed. */
    public HeadersTemplate(RequestHeaders written) {
        written.all().forEach(header -> valuesByName.put(header.name(), new Template(header.value())));
    }

    public List<String> names() {
        return valuesByName.values().stream()
                .flatMap(value -> value.names().stream())
                .toList();
    }

    /** Those that the values can fill. Throws {@link InputException} for a value with a line break, which would add a header. */
    public RequestHeaders fill(Values values) {
        return new RequestHeaders(valuesByName.entrySet().stream()
                .filter(header -> header.getValue().canBeFilledBy(values))
                .map(header -> new RequestHeaders.Header(
                        header.getKey(), header.getValue().text(values, UnaryOperator.identity())))
                .toList());
    }
}
