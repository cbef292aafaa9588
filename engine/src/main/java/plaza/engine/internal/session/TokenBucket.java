package plaza.engine.internal.session;

/** Lets things through at a steady rate, and in bursts up to what it has saved. */
final class TokenBucket {
    private final double tokensPerNano;
    private final double capacity;
    private double tokens;
    private long lastNanos = Long.MIN_VALUE;

    TokenBucket(double perSecond, double savedSeconds) {
        tokensPerNano = perSecond / 1e9;
        capacity = Math.max(4, perSecond * savedSeconds);
        tokens = capacity;
    }

    /** Call it whenever the client is heard, so that only its silence can pass for the server's pause. */
    void refill(long nowNanos) {
        if (lastNanos != Long.MIN_VALUE) {
            // One long gap may be the server's own pause, so all that it earned can be spent at once.
            double earned = (nowNanos - lastNanos) * tokensPerNano;
            tokens = Math.max(Math.min(tokens + earned, Math.max(capacity, tokens)), earned);
        }
        lastNanos = nowNanos;
    }

    boolean take(long nowNanos) {
        refill(nowNanos);
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }
}
