package plaza.engine.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;

/** The HTTP headers that a user adds to requests. Their values are secrets, so no message repeats one. */
public record RequestHeaders(List<Header> all) {
    public static final RequestHeaders NONE = new RequestHeaders(List.of());

    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}&&[^\\t]]");
    private static final Pattern SET_BY_HANDSHAKE =
            Pattern.compile("(?i)connection|upgrade|content-length|transfer-encoding|sec-websocket-.*");

    /** One header. Throws {@link InputException} if it cannot be sent. */
    public record Header(String name, String value) {
        public Header {
            if (!NAME.matcher(name).matches()) {
                throw new InputException(
                        "A header's name may hold only letters, digits and marks such as '-'. Write 'Name: value'.");
            }
            if (SET_BY_HANDSHAKE.matcher(name).matches()) {
                throw new InputException("The header " + name + " belongs to the WebSocket handshake. Leave it out.");
            }
            value = value.strip();
            if (value.isEmpty()) {
                throw new InputException(
                        "The header " + name + " has no value. Write '" + name + ": value', with the quotes.");
            }
            if (CONTROL.matcher(value).find()) {
                throw new InputException("The header " + name
                        + " holds a line break or another control character. Give each header by itself, on one line.");
            }
        }

        /** Reads {@code Name: value}. */
        public static Header parse(String line) {
            int colon = line.indexOf(':');
            if (colon < 0) {
                throw new InputException("A header has no colon after its name. Write 'Name: value', with the quotes.");
            }
            return new Header(line.substring(0, colon).strip(), line.substring(colon + 1));
        }

        public boolean isNamed(String other) {
            return name.equalsIgnoreCase(other);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** Headers of one name become one, as in a browser: a request may have only one {@code Cookie}. */
    public RequestHeaders {
        Map<String, Header> byName = new LinkedHashMap<>();
        all.forEach(header -> byName.merge(header.name().toLowerCase(Locale.ROOT), header, RequestHeaders::combine));
        all = List.copyOf(byName.values());
    }

    public static RequestHeaders of(String name, String value) {
        return new RequestHeaders(List.of(new Header(name, value)));
    }

    public static RequestHeaders of(Map<String, String> valueByName) {
        return new RequestHeaders(valueByName.entrySet().stream()
                .map(entry -> new Header(entry.getKey(), entry.getValue()))
                .toList());
    }

    /** Takes {@code user:password}. */
    public static RequestHeaders basicAuthorization(String userInfo) {
        return of("Authorization", "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8)));
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public boolean has(String name) {
        return all.stream().anyMatch(header -> header.isNamed(name));
    }

    /** These and the others, which replace any of the same name. */
    public RequestHeaders overriddenBy(RequestHeaders others) {
        return new RequestHeaders(Stream.concat(
                        all.stream().filter(header -> !others.has(header.name())), others.all.stream())
                .toList());
    }

    /** Throws {@link InputException} if there are headers, and the transport has no request to carry them. */
    public void checkFits(Transport transport) {
        if (!isEmpty() && !transport.isWebSocket()) {
            throw new InputException("Headers have no effect on " + Names.of(transport)
                    + ", which makes no HTTP request. Use ws or wss, or leave out " + this + ".");
        }
    }

    /** The names alone. */
    @Override
    public String toString() {
        return all.stream().map(Header::name).collect(joining(", "));
    }

    private static Header combine(Header first, Header second) {
        if (Stream.of("Host", "Origin", "Authorization").anyMatch(first::isNamed)) {
            throw new InputException(
                    "The header " + first.name() + " is given twice, and a request has only one. Leave one out.");
        }
        return new Header(first.name(), first.value() + (first.isNamed("Cookie") ? "; " : ", ") + second.value());
    }
}
