package plaza.loadgen.client.protocol.colyseus.state;

/** How a server writes its state. */
public enum Dialect {
    /** Colyseus 0.16 and 0.17, where an addition to an array overwrites the item at any position but the first. */
    BEFORE_0_18,
    /** It inserts at any position. */
    SINCE_0_18
}
