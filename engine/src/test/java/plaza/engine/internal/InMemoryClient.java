package plaza.engine.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Event;
import plaza.engine.client.Frame;
import plaza.engine.client.Uplink;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;

/** A client of an {@link InMemoryServer}, and a log of what it hears. */
final class InMemoryClient implements Uplink, Link, ClientListener {
    final Client client;
    final List<Integer> closes = new ArrayList<>();
    final List<byte[]> received = new ArrayList<>();
    /** Each event's name and texts, and each count of missed ones. */
    final List<String> events = new ArrayList<>();

    String closeReason = "";
    String resumeToken = "";
    int restarts;
    int divergences;

    /** Whether it keeps each frame's buffer, as a full socket does. */
    boolean holdsFrames;
    /** What its listener does whenever its mirror is in trouble. */
    Runnable onTrouble = () -> {};

    private final InMemoryServer server;
    private final List<byte[]> inbound = new ArrayList<>();
    private Inbox inbox;
    private boolean isConnecting;

    InMemoryClient(InMemoryServer server, ClientSettings settings) {
        client = new Client(settings, new ClockOffset(), this, this);
        this.server = server;
    }

    long send(CommandType type, Object... arguments) {
        return client.send(type, List.of(arguments), server.nowNanos);
    }

    void sayInPlaceOfHello(byte[] hello) {
        isConnecting = false;
        send(hello, hello.length);
    }

    /** Loses the connection. It reconnects unless it is taken off the server's list. */
    void cut() {
        inbox.end(new Close(Close.LOST, "gone"));
        client.onDisconnected("gone", server.nowNanos);
    }

    void vanish() {
        server.clients.remove(this);
        cut();
    }

    void catchUp() {
        inbound.forEach(message -> client.onMessage(message, 0, message.length, server.nowNanos));
        inbound.clear();
        client.poll(server.nowNanos);
        if (isConnecting) {
            isConnecting = false;
            client.onConnected(server.nowNanos);
        }
    }

    @Override
    public void connect() {
        inbox = server.engine.accept(this);
        isConnecting = true;
    }

    @Override
    public void disconnect() {}

    @Override
    public boolean isReliable() {
        return true;
    }

    @Override
    public void send(byte[] bytes, int length) {
        inbox.onMessage(bytes, 0, length, server.nowNanos);
    }

    @Override
    public void send(OutboundMessage message) {
        message.stamp(() -> server.nowNanos);
        if (message.type() == MessageType.WELCOME) {
            resumeToken = Welcome.read(new ByteReader().wrap(message.bytes(), 1, message.length() - 1))
                    .resumeToken();
        }
        inbound.add(Arrays.copyOf(message.bytes(), message.length()));
        received.add(inbound.get(inbound.size() - 1));
        if (!holdsFrames) {
            message.release();
        }
    }

    @Override
    public void onEvent(Event event, long atNanos) {
        events.add(event.type().fields().stream()
                .filter(field -> field.kind() == Field.Kind.TEXT)
                .map(field -> " " + event.getText(field))
                .collect(Collectors.joining("", event.type().name(), "")));
    }

    @Override
    public void onEventsMissed(long count) {
        events.add("missed " + count);
    }

    @Override
    public void onRestart() {
        restarts++;
        onTrouble.run();
    }

    @Override
    public void onDivergence(Frame frame) {
        divergences++;
        onTrouble.run();
    }

    @Override
    public void onClosed(int code, String reason, long atNanos) {
        closes.add(code);
        closeReason = reason;
    }
}
