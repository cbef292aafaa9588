package plaza.loadgen.spec.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import plaza.engine.text.InputException;

/** A URL, or a part of one, with placeholders in its path and its query. A value fills one segment or one parameter. */
public final class UrlTemplate {
    private final Template path;

    /** From the question mark on, or empty. */
    private final Template query;

    public UrlTemplate(String url) {
        int mark = url.indexOf('?');
        path = new Template(mark < 0 ? url : url.substring(0, mark));
        query = new Template(mark < 0 ? "" : url.substring(mark));
    }

    /** A value as it stands in a URL or a form. */
    public static String escape(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    public List<String> names() {
        return Stream.concat(path.names().stream(), query.names().stream()).toList();
    }

    /** As it was written, without the query, which may be a secret. */
    public String withoutQuery() {
        return path.source();
    }

    /** Every placeholder must have a value. Throws {@link InputException} for one that would lead to another path. */
    public String fill(Values values) {
        return path.text(values, UrlTemplate::segment) + query.text(values, UrlTemplate::escape);
    }

    private static String segment(String value) {
        if (value.matches("\\.{0,2}")) {
            throw new InputException("A value in a URL's path cannot be empty, '.' or '..'.");
        }
        return escape(value);
    }
}
