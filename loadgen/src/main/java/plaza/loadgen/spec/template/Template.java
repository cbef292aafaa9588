package plaza.loadgen.spec.template;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** A text with placeholders, such as <code>Bearer ${token}</code>. What fills one is never read for placeholders itself. */
public final class Template {
    private static final Pattern MARK = Pattern.compile("\\$\\$\\{|\\$\\{(?:([^${}:]{1,100})(?::(text|number))?})?");

    /** What a placeholder that is alone in its text gives. */
    private enum Form {
        AS_IT_IS,
        TEXT,
        NUMBER
    }

    private record Placeholder(String name, Form form) {}

    private final String source;

    /** The text before each placeholder, and that after the last. */
    private final List<String> literals = new ArrayList<>();

    private final List<Placeholder> placeholders = new ArrayList<>();

    /** Throws {@link InputException} for a placeholder that is not well formed. */
    public Template(String text) {
        source = text;
        StringBuilder literal = new StringBuilder();
        Matcher mark = MARK.matcher(text);
        while (mark.find()) {
            mark.appendReplacement(literal, "");
            if (mark.group().startsWith("$$")) {
                literal.append("${");
            } else if (mark.group(1) == null) {
                throw new InputException(
                        "A placeholder is not well formed. Write ${name}, ${name:text} or ${name:number}, or $${ for a plain ${.");
            } else {
                literals.add(literal.toString());
                literal.setLength(0);
                Form form = mark.group(2) == null ? Form.AS_IT_IS : Names.parseEnum("form", mark.group(2), Form.class);
                placeholders.add(new Placeholder(mark.group(1).strip(), form));
            }
        }
        literals.add(mark.appendTail(literal).toString());
    }

    /** As it was written. */
    @JsonValue
    public String source() {
        return source;
    }

    public List<String> names() {
        return placeholders.stream().map(Placeholder::name).toList();
    }

    public boolean canBeFilledBy(Values values) {
        return placeholders.stream().allMatch(placeholder -> values.get(placeholder.name()) != null);
    }

    /** The text, with each value escaped. Every placeholder must have a value. */
    public String text(Values values, UnaryOperator<String> escape) {
        StringBuilder text = new StringBuilder(literals.get(0));
        for (int i = 0; i < placeholders.size(); i++) {
            Object value = requireNonNull(values.get(placeholders.get(i).name()));
            text.append(escape.apply(PlainValues.text(value))).append(literals.get(i + 1));
        }
        return text.toString();
    }

    /** The same as a plain value: a placeholder that is alone gives its value as it is, so a number stays a number. */
    public Object value(Values values) {
        if (placeholders.size() != 1
                || !literals.get(0).isEmpty()
                || !literals.get(1).isEmpty()) {
            return text(values, UnaryOperator.identity());
        }
        Placeholder only = placeholders.get(0);
        Object value = requireNonNull(values.get(only.name()));
        return switch (only.form()) {
            case AS_IT_IS -> value;
            case TEXT -> PlainValues.text(value);
            case NUMBER ->
                PlainValues.number(PlainValues.text(value))
                        .orElseThrow(() -> new InputException("A value of " + PlainText.quoted(only.name())
                                + " is not a number. Leave out ':number', or correct the value."));
        };
    }
}
