package plaza.loadgen.spec.workload;

import java.util.random.RandomGenerator;
import plaza.engine.catalog.Field;

/** Where a command's argument comes from. What it means depends on the field, which only the server's catalog tells. */
public sealed interface Argument permits ArgumentRange, ArgumentChoice {
    Argument RANDOM = new ArgumentRange(Motion.RANDOM, null, null, null);
    Argument WALK = new ArgumentRange(Motion.WALK, null, null, null);

    /** How one number follows another. */
    enum Motion {
        RANDOM,
        WALK
    }

    /** Throws an {@link InputException} unless the field can take all its values. */
    void check(Field field);

    /** The first value of a number. */
    double first(Field field, RandomGenerator random);

    double next(double last, Field field, RandomGenerator random);

    long nextInt64(RandomGenerator random);

    String nextText(Field field, RandomGenerator random);
}
