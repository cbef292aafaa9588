package plaza.loadgen.client.protocol.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.bot.Agenda;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ProtocolListener;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.OptionTemplate;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** A client as its protocol sees it. Beyond {@link Connection}, it has what a {@link HostedProtocol} needs. */
public final class ClientConnection implements Connection {
    /** Of the messages that wait for a bot which cannot hear them yet. Those beyond it are dropped, and counted. */
    private static final long MAX_UNHEARD_BYTES = 4 << 20;

    final ProtocolTimers timers = new ProtocolTimers();

    String login;

    /** The time of the present call. */
    long nowNanos;

    /** How much has come since the bot could last be called. */
    long unheardBytes;

    @Nullable
    ProtocolListener listener;

    private final WebSocketClient client;
    private final ProtocolContext context;
    private final ClientLink link;

    ClientConnection(WebSocketClient client, ProtocolContext context, ClientLink link) {
        this.client = client;
        this.context = context;
        this.link = link;
        login = context.login();
    }

    public long nowNanos() {
        return nowNanos;
    }

    public ProtocolSpec spec() {
        return context.spec();
    }

    public MessageMeter meter() {
        return client.meter();
    }

    /** Who hears of enters and leaves, if the client has a bot. */
    public @Nullable ProtocolListener listener() {
        return listener;
    }

    /** What the run's URL and headers ask for. */
    public Request runsRequest() {
        return link.request();
    }

    /** An option with this client's values in its placeholders. */
    public @Nullable Object fill(OptionTemplate option) {
        context.values().beginSend(option.tree().names().contains(ClientValues.SEQ), nowNanos);
        return option.tree().fill(context.values());
    }

    /** Sends a frame of a {@link FrameType} that is no message of its own, and so counts only among the bytes. */
    public void sendOverhead(byte type, byte[] payload) {
        client.sendData(type, payload, false);
    }

    /** Ends the session as a close from the server with this code would. */
    public void close(int code, String reason) {
        client.close(new Close(code, reason));
    }

    @Override
    public int id() {
        return context.id();
    }

    @Override
    public String login() {
        return login;
    }

    @Override
    public String data(String column) {
        return context.data().rowOf(id()).get(context.data().indexOf(column));
    }

    @Override
    public void request(
            String method, String url, Map<String, String> headers, String body, Consumer<HttpReply> onReply) {
        HttpCall call = new HttpCall(method, url, RequestHeaders.of(headers), body);
        link.call(call, new HttpCall.Listener() {
            @Override
            public void onReply(HttpReply reply, long atNanos) {
                meter().figures().recorder().onReply(call, reply);
                timers.add(atNanos, 0, () -> onReply.accept(reply));
            }

            @Override
            public void onFailure(String reason, long atNanos) {
                client.onDisconnected(reason, atNanos);
            }
        });
    }

    @Override
    public void open(String path, Map<String, String> query, Map<String, String> headers) {
        if (client.state() == ClientState.CONNECTING) {
            Request request = link.request().resolve(path, query, RequestHeaders.of(headers));
            // What a built-in protocol adds is either public or known as a secret already.
            meter().figures().recorder().onUpgrade(spec().code() == null ? link.request() : request);
            link.connect(request);
        }
    }

    @Override
    public void joined() {
        client.onJoined();
    }

    @Override
    public void deliver(Supplier<Message> message) {
        if (listener == null || !listener.wantsMessages()) {
            return;
        }
        if (unheardBytes > MAX_UNHEARD_BYTES) {
            meter().figures().count(BotMetrics.MESSAGES_DROPPED, 1);
        } else {
            listener.onMessage(message.get(), nowNanos);
        }
    }

    @Override
    public void sendText(String text) {
        client.sendData(FrameType.TEXT, text.getBytes(UTF_8), true);
    }

    @Override
    public void sendBytes(byte[] bytes) {
        client.sendData(FrameType.BINARY, bytes, true);
    }

    @Override
    public void after(Duration delay, Runnable action) {
        timers.add(nowNanos + Agenda.nanosOf(delay), 0, action);
    }

    @Override
    public void every(Duration period, Runnable action) {
        timers.add(nowNanos + Agenda.nanosOf(period), Agenda.nanosOf(period), action);
    }

    @Override
    public void reconnect(String reason) {
        client.onDisconnected(reason, nowNanos);
    }

    @Override
    public void refused(String reason) {
        client.onRefused(reason);
    }

    @Override
    public void fail(String reason) {
        close(Close.PROTOCOL_ERROR, reason);
    }
}
