package plaza.engine.play;

/**
 * A place in the world's space, in metres.
 *
 * @param x the first coordinate
 * @param y the second
 */
public record Position(double x, double y) {
    /** The place that is this far along each axis from here. */
    public Position plus(double alongX, double alongY) {
        return new Position(x + alongX, y + alongY);
    }
}
