package plaza.engine.internal.session;

import plaza.engine.internal.wire.Close;

/** Where a transport puts what comes from one client. Any one thread may call it. */
public interface Inbox {
    void onMessage(byte[] bytes, int offset, int length, long nowNanos);

    /** Ends the session for a cause that only the transport can see, such as {@link Close#LOST}. */
    void end(Close close);

    /** The size of the largest message that the client may send now. */
    int maxMessageBytes();
}
