package plaza.engine.internal.session;

/** The tick that is running. */
final class TickTime {
    long tick;
    long scheduledMicros;
}
