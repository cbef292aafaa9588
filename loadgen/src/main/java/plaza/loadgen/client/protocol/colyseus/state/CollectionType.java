package plaza.loadgen.client.protocol.colyseus.state;

/** The type of a field that holds a collection. */
record CollectionType(Kind kind, String fieldName, ValueType item) implements ValueType {
    /** Named as the server names them, but in upper case. The last three differ only on the server. */
    enum Kind {
        ARRAY,
        MAP,
        SET,
        COLLECTION,
        STREAM
    }

    boolean holdsEntities() {
        return item instanceof ObjectType;
    }
}
