package plaza.engine.internal.endpoint;

/** How clients reach a server. The lower-case name is the URL's scheme. */
public enum Transport {
    WS(2),
    WSS(3),
    TCP(1),
    UDP(0);

    private final int handshakeRoundTrips;

    Transport(int handshakeRoundTrips) {
        this.handshakeRoundTrips = handshakeRoundTrips;
    }

    public boolean isReliable() {
        return this != UDP;
    }

    public boolean isWebSocket() {
        return this == WS || this == WSS;
    }

    /** The round trips before the socket can carry data, which happen below an impaired link and so are added to it. */
    public int handshakeRoundTrips() {
        return handshakeRoundTrips;
    }
}
