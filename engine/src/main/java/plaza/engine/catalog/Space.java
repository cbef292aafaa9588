package plaza.engine.catalog;

/**
 * The plane that entities stand on, in metres. Views are measured in it; a height is an ordinary field.
 *
 * @param x the range and step of the first coordinate
 * @param y the range and step of the second
 */
public record Space(Field x, Field y) {
    /** Checks that a position fits one field. */
    public Space {
        if (!x.hasRange() || !y.hasRange() || x.isOwnerOnly() || y.isOwnerOnly()) {
            throw new IllegalArgumentException("An axis must be a number that everyone sees. Use Space.of.");
        }
        if (x.bits() + y.bits() > Field.MAX_BITS) {
            throw new IllegalArgumentException("A position would take " + (x.bits() + y.bits())
                    + " bits, and the limit is " + Field.MAX_BITS + ". Use a coarser step or a smaller space.");
        }
    }

    /** A rectangle, edges included, in which clients see positions to the nearest {@code step}. */
    public static Space of(double minX, double minY, double maxX, double maxY, double step) {
        return new Space(Field.decimal("x", minX, maxX, step), Field.decimal("y", minY, maxY, step));
    }

    /** The length of the diagonal, which no two entities are further apart than. */
    public double diagonal() {
        return StrictMath.hypot(x.max() - x.min(), y.max() - y.min());
    }
}
