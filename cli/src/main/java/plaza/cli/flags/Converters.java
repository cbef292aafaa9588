package plaza.cli.flags;

import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.workload.ArrivalRate;
import plaza.loadgen.spec.workload.DurationRange;

/**
 * Turns arguments into values in plaza's one grammar. Durations, numbers and enumerations convert by their type; a size
 * or a percentage names its converter.
 */
public final class Converters {
    private Converters() {}

    static void registerOn(CommandLine command) {
        ITypeConverter<Integer> toInt = text -> (int) Numbers.parseWhole(text, Integer.MIN_VALUE, Integer.MAX_VALUE);
        ITypeConverter<Long> toLong = text -> Numbers.parseWhole(text, Long.MIN_VALUE, Long.MAX_VALUE);
        ITypeConverter<Double> toDouble = Numbers::parseDecimal;
        command.registerConverter(Duration.class, Units::parseDuration)
                .registerConverter(ArrivalRate.class, ArrivalRate::parse)
                .registerConverter(DurationRange.class, DurationRange::parse)
                .registerConverter(int.class, toInt)
                .registerConverter(Integer.class, toInt)
                .registerConverter(long.class, toLong)
                .registerConverter(Long.class, toLong)
                .registerConverter(double.class, toDouble)
                .registerConverter(Double.class, toDouble);
        for (ArgSpec argument : command.getCommandSpec().args()) {
            for (Class<?> type : argument.auxiliaryTypes()) {
                if (type.isEnum()) {
                    registerEnum(command, type);
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // The caller has seen that the type is an enum.
    private static <E extends Enum<E>> void registerEnum(CommandLine command, Class<?> type) {
        Class<E> enumeration = (Class<E>) type;
        command.registerConverter(enumeration, text -> Names.parseEnum("value", text, enumeration));
    }

    /** {@code 64KiB} as bytes. */
    public static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Units.parseSize(text);
        }
    }

    /** {@code 5%} as 0.05, for a share of a whole: at most 100%. */
    public static final class Percent implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            double fraction = Units.parsePercent(text);
            if (fraction > 1) {
                throw new InputException(PlainText.quoted(text) + " is out of range. Give 0% to 100%.");
            }
            return fraction;
        }
    }
}
