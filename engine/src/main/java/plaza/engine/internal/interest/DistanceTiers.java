package plaza.engine.internal.interest;

/** The distances beyond which a view's entities are updated only on every second tick, and on every fourth. */
public record DistanceTiers(double nearMetres, double farMetres) {
    /** Everything is near. */
    public static final DistanceTiers NONE = new DistanceTiers(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    public DistanceTiers {
        if (!(nearMetres >= 0 && farMetres >= nearMetres)) {
            throw new IllegalArgumentException(
                    "Distance tiers need 0 <= near radius <= far radius, not " + nearMetres + " and " + farMetres);
        }
    }
}
