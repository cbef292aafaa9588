package plaza.engine.internal.uplink;

import plaza.engine.client.Client;

/** Something that has happened on a connection, and when. */
public sealed interface Arrival {
    long atNanos();

    void deliverTo(Client client, long nowNanos);

    /** The connection can carry messages. */
    record Opened(long atNanos) implements Arrival {
        @Override
        public void deliverTo(Client client, long nowNanos) {
            client.onConnected(nowNanos);
        }
    }

    /** A whole message from the server. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are handed over, and never compared.
    record Received(byte[] message, long atNanos) implements Arrival {
        @Override
        public void deliverTo(Client client, long nowNanos) {
            client.onMessage(message, 0, message.length, nowNanos);
        }
    }

    /** The connection has ended, or could not be made. */
    record Ended(int code, String reason, long atNanos) implements Arrival {
        @Override
        public void deliverTo(Client client, long nowNanos) {
            client.onDisconnected(code, reason, nowNanos);
        }
    }
}
