package plaza.loadgen.report.json;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** A value in a saved document that is not what it should be. Jackson adds the path to the object that holds it. */
final class DamagedValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final Map<Class<?>, String> EXPECTED = Map.ofEntries(
            entry(String.class, "text"),
            entry(boolean.class, "true or false"),
            entry(long.class, "a whole number"),
            entry(int.class, "a whole number"),
            entry(Long.class, "a count"),
            entry(double.class, "a number"),
            entry(Double.class, "a number"),
            entry(Duration.class, "a number"),
            entry(Instant.class, "an instant"));

    /** The rest of the path, or empty for the value that Jackson was reading. */
    private final String key;

    DamagedValueException(String key, String expected) {
        super(expected);
        this.key = key;
    }

    static void require(boolean holds, String key, String expected) {
        if (!holds) {
            throw new DamagedValueException(key, expected);
        }
    }

    /** The message for any failure to map the document at {@code root}, with the place of the fault. */
    static InputException explain(String root, JsonMappingException failure) {
        StringBuilder path = new StringBuilder(root);
        failure.getPath()
                .forEach(step -> path.append(
                        step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName()));
        String fault = " cannot be read.";
        if (failure.getCause() instanceof DamagedValueException damage) {
            path.append('.').append(damage.key);
            fault = " should be " + damage.getMessage() + ".";
        } else if (failure.getCause() instanceof InputException refusal) {
            fault = " is refused. " + refusal.getMessage();
        } else if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            fault = " should be " + describe(mismatch.getTargetType()) + ".";
        }
        String place = path.toString().replaceAll("^\\.+|\\.$", "");
        return new InputException(
                "it is damaged: " + (place.isEmpty() ? "the report" : PlainText.quoted(place)) + fault, failure);
    }

    private static String describe(Class<?> type) {
        if (type.isEnum()) {
            return "one of "
                    + Arrays.stream(type.getEnumConstants())
                            .map(choice -> Json.tree(choice).asText())
                            .toList();
        }
        return EXPECTED.getOrDefault(type, List.class.isAssignableFrom(type) ? "a list" : "an object");
    }
}
