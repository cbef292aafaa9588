package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** The files that release 1.0 wrote, and the rule by which today's output must agree with them. */
final class Release10 {
    private static final Path FOLDER = Path.of("src/test/resources/release-1.0");
    private static final ObjectMapper JSON = new ObjectMapper();

    private Release10() {}

    static String read(String name) throws IOException {
        return Files.readString(FOLDER.resolve(name));
    }

    /** The words of a command line, with the path of each file that one names. */
    static String[] arguments(String commandLine, String... more) {
        Stream<String> words = Stream.of(commandLine.split(" "))
                .map(word -> word.matches("[\\w-]+\\.(json|yaml|capture)")
                        ? FOLDER.resolve(word).toString()
                        : word);
        return Stream.concat(words, Stream.of(more)).toArray(String[]::new);
    }

    /**
     * Every value that 1.0 printed is still there, in each of the documents. One whose path, such as {@code
     * /counters/frames}, {@code mayDiffer} need only have the same type, and such a list may have other items.
     */
    static void assertKeeps(String released, String today, Predicate<String> mayDiffer) throws IOException {
        List<JsonNode> before = documents(released);
        List<JsonNode> now = documents(today);
        assertThat(now).as("documents").isNotEmpty().hasSameSizeAs(before);
        List<String> breaks = new ArrayList<>();
        for (int i = 0; i < before.size(); i++) {
            compare("", before.get(i), now.get(i), mayDiffer, breaks);
        }
        assertThat(breaks).as("differences from release 1.0").isEmpty();
    }

    private static List<JsonNode> documents(String text) throws IOException {
        try (var parser = JSON.createParser(text)) {
            return JSON.readValues(parser, JsonNode.class).readAll();
        }
    }

    private static void compare(
            String path, JsonNode before, JsonNode now, Predicate<String> mayDiffer, List<String> breaks) {
        boolean isFree = mayDiffer.test(path);
        if (now == null) {
            breaks.add(path + " is gone");
        } else if (before.isContainerNode() && before.getNodeType() == now.getNodeType()) {
            Map<String, JsonNode> children = children(now);
            children(before).forEach((key, child) -> {
                if (children.containsKey(key) || !(isFree && before.isArray())) {
                    compare(path + "/" + key, child, children.get(key), mayDiffer, breaks);
                }
            });
            if (!isFree && before.isArray() && children.containsKey(String.valueOf(before.size()))) {
                breaks.add(path + " had " + before.size() + " items, and has " + now.size());
            }
        } else if (isFree ? !haveSameType(before, now) : !haveSameValue(path, before, now)) {
            breaks.add(path + " was " + before + ", and is " + now);
        }
    }

    /** Items that have a name go by it, so that a list can gain one anywhere. */
    private static Map<String, JsonNode> children(JsonNode parent) {
        Map<String, JsonNode> children = new LinkedHashMap<>();
        parent.properties().forEach(field -> children.put(field.getKey(), field.getValue()));
        for (int i = 0; parent.isArray() && i < parent.size(); i++) {
            JsonNode item = parent.get(i);
            children.put(item.path("name").asText(item.path("metric").asText(String.valueOf(i))), item);
        }
        return children;
    }

    private static boolean haveSameType(JsonNode before, JsonNode now) {
        return before.getNodeType() == now.getNodeType() || before.isNull() || now.isNull();
    }

    private static boolean haveSameValue(String path, JsonNode before, JsonNode now) {
        if (before.isNumber() && now.isNumber()) {
            return before.doubleValue() == now.doubleValue();
        }
        // The same samples compress to other bytes with another zlib.
        return before.equals(now) || path.endsWith("/hdr") && samples(before).equals(samples(now));
    }

    private static Histogram samples(JsonNode hdr) {
        try {
            return Histogram.decodeFromCompressedByteBuffer(
                    ByteBuffer.wrap(Base64.getDecoder().decode(hdr.asText())), 0);
        } catch (DataFormatException e) {
            throw new AssertionError(hdr + " is no histogram", e);
        }
    }
}
