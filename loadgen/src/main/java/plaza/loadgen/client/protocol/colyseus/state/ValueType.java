package plaza.loadgen.client.protocol.colyseus.state;

/** What a field holds, or each item of a collection. */
sealed interface ValueType permits NumberType, BoxedType, ObjectType, CollectionType {}
