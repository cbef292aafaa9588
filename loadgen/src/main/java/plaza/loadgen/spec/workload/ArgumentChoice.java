package plaza.loadgen.spec.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import plaza.engine.catalog.Field;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Values as the user typed them, of which each command draws one. */
public final class ArgumentChoice implements Argument {
    private final List<String> values;

    /** What each value is as a number, or NaN. */
    private final double[] numbers;

    /** Takes at least one value. */
    public ArgumentChoice(List<String> values) {
        this.values = List.copyOf(values);
        numbers = values.stream().mapToDouble(ArgumentChoice::numberOf).toArray();
    }

    @Override
    public void check(Field field) {
        for (int i = 0; i < numbers.length; i++) {
            String value = values.get(i);
            if (field.hasRange() && Double.isNaN(numbers[i])) {
                throw new InputException(PlainText.quoted(value) + " is not a value for the argument "
                        + PlainText.quoted(field.name()) + ". Give a number such as 1.5, true, false, random or walk.");
            }
            boolean fits = switch (field.kind()) {
                case TEXT -> value.getBytes(UTF_8).length <= field.max();
                case INT64 -> isInt64(value);
                case BOOLEAN, INTEGER, DECIMAL -> field.clamp(numbers[i]) == numbers[i];
            };
            if (!fits) {
                throw new InputException("The argument %s cannot be %s. %s"
                        .formatted(
                                PlainText.quoted(field.name()),
                                PlainText.quoted(value),
                                ArgumentRange.adviceFor(field)));
            }
        }
    }

    @Override
    public double first(Field field, RandomGenerator random) {
        return numbers[draw(random)];
    }

    @Override
    public double next(double last, Field field, RandomGenerator random) {
        return first(field, random);
    }

    @Override
    public long nextInt64(RandomGenerator random) {
        return Long.parseLong(values.get(draw(random)));
    }

    @Override
    public String nextText(Field field, RandomGenerator random) {
        return values.get(draw(random));
    }

    /** A number has one spelling here, however it was typed, since this is part of a workload's identity. */
    @Override
    public String toString() {
        return IntStream.range(0, numbers.length)
                .mapToObj(i ->
                        Math.abs(numbers[i]) <= 0x1p52 ? Double.toString(numbers[i]) : PlainText.quoted(values.get(i)))
                .collect(Collectors.joining(" or "));
    }

    private int draw(RandomGenerator random) {
        return (int) (random.nextDouble() * numbers.length);
    }

    private static double numberOf(String value) {
        return switch (Names.fold(value)) {
            case "true" -> 1;
            case "false" -> 0;
            default -> Numbers.isDecimal(value) ? Double.parseDouble(value) : Double.NaN;
        };
    }

    private static boolean isInt64(String value) {
        try {
            Long.parseLong(value);
            return true;
        } catch (NumberFormatException notOne) {
            return false;
        }
    }
}
