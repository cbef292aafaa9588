package plaza.loadgen.client.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.spec.template.JsonTrees;
import plaza.loadgen.spec.template.PlainValues;

/** Keeps secrets out of one run's capture: the values that it is told of, and whatever a field with a secret's name holds. */
public final class MessageRedactor {
    private static final List<String> SECRET_ENDINGS = List.of(
            "token",
            "tokens",
            "password",
            "passwd",
            "secret",
            "jwt",
            "ticket",
            "apikey",
            "privatekey",
            "sessionkey",
            "auth",
            "authorization",
            "cookie",
            "credential",
            "credentials");

    /** What parts a header, a query or a login, as in {@code Bearer abc}, {@code a=1; b=2} and {@code ada:pw}. */
    private static final Pattern SEPARATORS = Pattern.compile("[\\s;,&:]+");

    private static final JsonFactory JSON =
            JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();
    private static final byte STAR = '*';

    private final Secrets secrets = new Secrets();
    private final Set<String> secretFields = ConcurrentHashMap.newKeySet();
    private final Set<String> secretPaths = ConcurrentHashMap.newKeySet();

    /** Takes a value that is secret as a whole. */
    public void add(String value) {
        secrets.add(value);
    }

    /** Takes a login, each part of which a message could hold alone. */
    public void addWithParts(String value) {
        partsOf(value).forEach(secrets::add);
    }

    /** A field is secret if steps save it under a secret's name. */
    public void addSave(String name, String path) {
        if (isSecret(name)) {
            secretPaths.add(path);
            secretFields.add(path.substring(path.lastIndexOf('.') + 1));
        }
    }

    /** All that a client says or hears over HTTP is taken for a login, except an error, which a refusal may quote. */
    public void learn(HttpCall call, HttpReply reply) {
        Stream<String> asked = call.headers().all().stream().map(RequestHeaders.Header::value);
        Stream<String> answered = reply.headers().entrySet().stream()
                .filter(header -> isSecret(header.getKey()))
                .flatMap(header -> header.getValue().stream());
        Stream.of(
                        asked,
                        answered,
                        Stream.of(
                                call.url().replaceFirst("[^?]*\\??", ""),
                                call.body(),
                                reply.isOk() ? reply.body() : ""))
                .flatMap(values -> values)
                .flatMap(MessageRedactor::partsOf)
                .forEach(secrets::learn);
    }

    /** Takes the values in the query and the headers of a WebSocket's upgrade. */
    public void learn(Request request) {
        HttpUrl url = HttpUrl.get("http://server" + request.pathAndQuery());
        Stream<String> query = IntStream.range(0, url.querySize())
                .mapToObj(i -> requireNonNullElse(url.queryParameterValue(i), url.queryParameterName(i)));
        Stream.concat(query, request.headers().all().stream().map(RequestHeaders.Header::value))
                .flatMap(MessageRedactor::partsOf)
                .forEach(secrets::learn);
    }

    /** For a protocol whose steps see fields that are not on the wire. It decodes a message only if some step saves a secret. */
    public void learnSaved(Supplier<Optional<Message>> asStepsHearIt) {
        if (!secretPaths.isEmpty()) {
            asStepsHearIt
                    .get()
                    .ifPresent(message -> secretPaths.stream()
                            .filter(message::has)
                            .flatMap(
                                    path -> PlainValues.textsIn(message.at(path).value()))
                            .forEach(secrets::learn));
        }
    }

    /** Takes a secret that a protocol has found. */
    public void learn(String value) {
        secrets.learn(value);
    }

    public String redact(String sentence) {
        return secrets.mask(sentence);
    }

    /** Gives a copy of a message of any protocol. Fields are found only in a text that ends in JSON. */
    public byte[] redact(byte[] payload, boolean isText) {
        return isText ? redactJson(payload, this::isSecret) : secrets.mask(payload);
    }

    /** The same for a text in which the JSON fields with these names are the secret ones. */
    public byte[] redactJson(byte[] text, Predicate<String> isSecretField) {
        List<int[]> places = findValues(text, isSecretField);
        byte[] masked = secrets.mask(text);
        for (int[] place : places) {
            int from = place[0];
            int to = place[1];
            boolean isNumbered = text[from] == '"' && secrets.holds(new String(text, from + 1, to - from - 2, UTF_8));
            if (!isNumbered) {
                Arrays.fill(masked, from, to, STAR);
                masked[from] = masked[to - 1] = (byte) (to - from > 1 ? '"' : '0');
            }
        }
        return masked;
    }

    /** Gives a tree of plain values with stars for those of its secret fields, or an equal one if it has none. */
    public @Nullable Object redactFields(@Nullable Object tree) {
        return redactFields(tree, false);
    }

    private @Nullable Object redactFields(@Nullable Object tree, boolean isInSecret) {
        if (tree instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) ->
                    copy.put(key, redactFields(value, isInSecret || isSecret(String.valueOf(key)))));
            return copy;
        }
        if (tree instanceof List<?> list) {
            return list.stream().map(item -> redactFields(item, isInSecret)).toList();
        }
        if (isInSecret && tree instanceof String text) {
            secrets.learn(text);
            return secrets.holds(text) ? secrets.mask(text) : "*".repeat(text.length());
        }
        return isInSecret && (tree instanceof Number || tree instanceof byte[]) ? "*" : tree;
    }

    /** Where each text and number in a secret field begins and ends. The texts are learnt. */
    private List<int[]> findValues(byte[] text, Predicate<String> isSecretField) {
        int start = 0;
        while (start < text.length && text[start] != '{' && text[start] != '[') {
            start++;
        }
        List<int[]> places = new ArrayList<>(0);
        try (JsonParser json = JSON.createParser(Arrays.copyOfRange(text, start, text.length))) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if ((token == JsonToken.VALUE_STRING || token.isNumeric())
                        && isIn(json.getParsingContext(), isSecretField)) {
                    int from = start + (int) json.currentTokenLocation().getByteOffset();
                    String value = json.getText();
                    if (token.isNumeric()) {
                        places.add(new int[] {from, from + value.length()});
                    } else {
                        secrets.learn(value);
                        places.add(new int[] {
                            from, start + (int) json.currentLocation().getByteOffset()
                        });
                    }
                }
            }
        } catch (IOException notJson) {
            // What follows has no fields.
        }
        return places;
    }

    private static boolean isIn(JsonStreamContext place, Predicate<String> isSecretField) {
        for (JsonStreamContext outer = place; outer != null; outer = outer.getParent()) {
            if (outer.hasCurrentName() && isSecretField.test(outer.getCurrentName())) {
                return true;
            }
        }
        return false;
    }

    private boolean isSecret(String name) {
        String folded = name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
        for (String ending : SECRET_ENDINGS) {
            if (folded.endsWith(ending)) {
                return true;
            }
        }
        return secretFields.contains(name);
    }

    /** The value itself, and then the values in its JSON, or else its words without any {@code name=} before them. */
    private static Stream<String> partsOf(String value) {
        Stream<String> parts = JsonTrees.parse(value)
                .map(json -> PlainValues.textsIn(json.value()))
                .orElseGet(() -> SEPARATORS
                        .splitAsStream(value)
                        .flatMap(word -> Stream.of(word, word.substring(word.indexOf('=') + 1))));
        return Stream.concat(Stream.of(value), parts);
    }
}
