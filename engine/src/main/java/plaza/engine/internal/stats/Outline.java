package plaza.engine.internal.stats;

/** Where an observer is, and how far it sees: within a radius, and half a width and height. Any of these may be infinite. */
public record Outline(double x, double y, double radius, double width, double height) {}
