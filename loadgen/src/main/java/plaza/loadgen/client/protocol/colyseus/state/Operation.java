package plaza.loadgen.client.protocol.colyseus.state;

/** The bytes that start the parts of a patch. ADD, DELETE and MOVE are bits, which an operation may combine. */
final class Operation {
    static final int ADD = 0x80;
    static final int DELETE = 0x40;
    static final int MOVE = 0x20;

    static final int CLEAR = 10;
    static final int REVERSE = 15;
    static final int DELETE_BY_ID = 33;
    static final int ADD_BY_ID = 129;

    /** After the id of an added object: the id of its class follows, as it is not the one declared. */
    static final int SUBCLASS = 213;

    /** The id of the node that the next operations are on follows. */
    static final int SECTION = 255;

    private Operation() {}

    static boolean adds(int operation) {
        return (operation & ADD) != 0;
    }
}
