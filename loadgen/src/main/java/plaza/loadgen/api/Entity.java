package plaza.loadgen.api;

/**
 * Something in a client's view. It may be kept, and always gives the latest values. Once it is out of view, only
 * {@link #key} and {@link #isInView} work. Two that stand for the same entity are equal.
 */
public interface Entity {
    /** What tells it from every other entity. The server knows it by the same key. */
    long key();

    /** Whether the client sees it now. */
    boolean isInView();

    /** The name of its type. */
    String type();

    /** Its first coordinate. */
    double x();

    /** Its second coordinate. */
    double y();

    /** Whether it has this field, and the client may see it. Reading any other field throws. */
    boolean has(String field);

    /** A number, or 1 and 0 for true and false. */
    double get(String field);

    /** Whether a boolean is true, or a number is not 0. */
    default boolean getBoolean(String field) {
        return get(field) != 0;
    }

    /** A whole number, exactly, such as a 64-bit id. */
    long getLong(String field);

    /** A text. */
    String getText(String field);

    /** How far away another entity is. */
    default double distanceTo(Entity other) {
        return StrictMath.hypot(other.x() - x(), other.y() - y());
    }

    /** The direction to another entity, in radians from 0 to 2&pi;. It is 0 along x, and &pi;/2 along y. */
    default double headingTo(Entity other) {
        double radians = StrictMath.atan2(other.y() - y(), other.x() - x());
        return radians < 0 ? radians + 2 * Math.PI : radians;
    }
}
