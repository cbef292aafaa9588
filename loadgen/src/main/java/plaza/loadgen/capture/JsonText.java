package plaza.loadgen.capture;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Writes maps, lists and plain values as JSON. Jackson jr does it, as a full mapper starts slower than a small diff runs. */
public final class JsonText {
    private static final JSON WRITER = JSON.builder(JsonFactory.builder()
                    .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                    // A line holds a message, which may itself be nested as deeply as the library allows.
                    .streamWriteConstraints(StreamWriteConstraints.builder()
                            .maxNestingDepth(StreamWriteConstraints.DEFAULT_MAX_DEPTH + 2)
                            .build())
                    .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
                    .build())
            .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
            .build();

    private JsonText() {}

    /** One line, in ASCII, so that no text in it can act on a terminal. */
    public static String of(Map<String, ?> document) {
        try {
            // DEL is the one control character that JSON lets through.
            return WRITER.asString(document).replace("\177", "\\u007f");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
