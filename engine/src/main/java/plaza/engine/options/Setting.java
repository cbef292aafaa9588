package plaza.engine.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/**
 * One engine option: everything that parsing, validation, help, completion and measurement need to know about it.
 *
 * @param <T> the type of its value
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class Setting<T> {
    private static final List<Setting<?>> DECLARED = new ArrayList<>();

    private final String name;
    private final Group group;
    private final @Nullable Sameness sameness;
    private final Domain<T> domain;
    private final T defaultValue;
    private final String defaultText;
    private final List<String> trials;
    private final String help;

    private Setting(Builder<T> builder, String help) {
        name = builder.name;
        group = builder.group;
        sameness = builder.sameness;
        domain = builder.domain;
        defaultValue = builder.defaultValue;
        defaultText = builder.defaultText;
        trials = builder.trials;
        this.help = help;
    }

    static List<Setting<?>> declared() {
        return List.copyOf(DECLARED);
    }

    static <T> Builder<T> limit(String name, Domain<T> domain, T defaultValue) {
        return new Builder<>(name, Group.LIMIT, null, domain, defaultValue);
    }

    static <T> Builder<T> policy(String name, Domain<T> domain, T defaultValue) {
        return new Builder<>(name, Group.POLICY, null, domain, defaultValue);
    }

    static <T> Builder<T> shape(String name, Sameness sameness, Domain<T> domain, T defaultValue) {
        return new Builder<>(name, Group.SHAPE, sameness, domain, defaultValue);
    }

    /** The name as the docs spell it, such as {@code MaxSessions}. */
    public String name() {
        return name;
    }

    /** The kind of option that this is. */
    public Group group() {
        return group;
    }

    /** For a shape of the tick, what its values have in common. */
    public Optional<Sameness> sameness() {
        return Optional.ofNullable(sameness);
    }

    /** The value when nobody sets one. */
    public T defaultValue() {
        return defaultValue;
    }

    /**
     * The default as the docs give it, which is the same on every machine.
     *
     * @hidden
     */
    public String defaultText() {
        return defaultText;
    }

    /** The allowed values in words. */
    public String allowed() {
        return domain.allowed();
    }

    /** Every value of a switch or an enumeration; empty for a quantity. */
    public List<String> choices() {
        return domain.choices();
    }

    /**
     * Values worth measuring against each other, the default first.
     *
     * @hidden
     */
    public List<String> valuesToTry() {
        return Stream.concat(Stream.of(format(defaultValue)), trials.stream())
                .distinct()
                .toList();
    }

    /** What the option does, in a few sentences. */
    public String help() {
        return help;
    }

    /**
     * The value that the text names.
     *
     * @throws InputException giving the option, the text and what is allowed
     */
    public T parse(String text) {
        T value;
        try {
            value = domain.parser().apply(text);
        } catch (InputException mistake) {
            String advice = choices().isEmpty() ? mistake.getMessage() : "Did you mean " + nearestChoice(text) + "?";
            throw new InputException(refusal(text) + " " + advice, mistake);
        }
        if (!domain.contains().test(value)) {
            throw new InputException(refusal(text));
        }
        return value;
    }

    /** The text that {@link #parse} reads back. */
    public String format(T value) {
        return domain.formatter().apply(value);
    }

    @Override
    public String toString() {
        return name;
    }

    T checked(T value) {
        if (!domain.contains().test(value)) {
            throw new InputException(refusal(format(value)));
        }
        return value;
    }

    T cast(Object value) {
        return domain.type().cast(value);
    }

    private String nearestChoice(String text) {
        return PlainText.quoted(Names.nearest(text, choices()));
    }

    private String refusal(String text) {
        return name + " cannot be " + PlainText.quoted(text) + ". Allowed: " + allowed() + ".";
    }

    /** A declaration under way; {@link #help} ends it. */
    static final class Builder<T> {
        private final String name;
        private final Group group;
        private final @Nullable Sameness sameness;
        private final Domain<T> domain;
        private final T defaultValue;
        private String defaultText;
        private List<String> trials;

        private Builder(String name, Group group, @Nullable Sameness sameness, Domain<T> domain, T defaultValue) {
            this.name = name;
            this.group = group;
            this.sameness = sameness;
            this.domain = domain;
            this.defaultValue = defaultValue;
            defaultText = domain.formatter().apply(defaultValue);
            trials = domain.choices();
        }

        Builder<T> defaultShownAs(String text) {
            defaultText = text;
            return this;
        }

        Builder<T> trying(String... values) {
            trials = List.of(values);
            return this;
        }

        Setting<T> help(String help) {
            Setting<T> setting = new Setting<>(this, help);
            DECLARED.add(setting);
            return setting;
        }
    }
}
