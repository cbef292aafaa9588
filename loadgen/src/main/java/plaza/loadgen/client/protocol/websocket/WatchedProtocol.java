package plaza.loadgen.client.protocol.websocket;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.WebSocketProtocol;
import plaza.loadgen.client.bot.ClientCode;

/** A user's protocol, called so that one which throws, blocks or is slow ends the run and is named, as a bot would be. */
public final class WatchedProtocol implements HostedProtocol {
    private final ProtocolContext context;
    private final ClientCode code;
    private @Nullable WebSocketProtocol protocol;

    public WatchedProtocol(ProtocolContext context) {
        this.context = context;
        code = new ClientCode(
                ClientCode.Role.PROTOCOL, requireNonNull(context.spec().code()).className());
    }

    @Override
    public void connect(Connection connection) {
        watch(own -> own.connect(connection));
    }

    @Override
    public void onOpen(Connection connection) {
        watch(own -> own.onOpen(connection));
    }

    @Override
    public void onText(Connection connection, String text) {
        watch(own -> own.onText(connection, text));
    }

    @Override
    public void onBytes(Connection connection, ByteBuffer bytes) {
        watch(own -> own.onBytes(connection, bytes));
    }

    @Override
    public void send(Connection connection, Message message) {
        watch(own -> own.send(connection, message));
    }

    /** It is part of the bot's own call, which is at fault if this throws. */
    @Override
    public Message messageOf(String name, List<? extends @Nullable Object> arguments) {
        return requireNonNull(protocol).messageOf(name, arguments);
    }

    @Override
    public void onLeave(Connection connection) {
        watch(own -> own.onLeave(connection));
    }

    @Override
    public void onClosed(int closeCode, String reason) {
        watch(own -> own.onClosed(closeCode, reason));
    }

    @Override
    public boolean shouldReconnect(int closeCode, String reason) {
        return ask(own -> own.shouldReconnect(closeCode, reason));
    }

    @Override
    public boolean isResumed() {
        return ask(WebSocketProtocol::isResumed);
    }

    @Override
    public void run(Runnable action) {
        watch(own -> action.run());
    }

    /** The answer of a protocol that has failed is no. */
    private boolean ask(Predicate<WebSocketProtocol> question) {
        boolean[] answer = {false};
        watch(own -> answer[0] = question.test(own));
        return answer[0];
    }

    private void watch(Consumer<WebSocketProtocol> call) {
        if (context.bots().haveFailed()) {
            return;
        }
        boolean isOutermost = !context.probe().isCallingOnThisThread();
        if (isOutermost) {
            context.probe().enter(code);
        }
        try {
            if (protocol == null) {
                protocol = context.bots().usersProtocol().call();
            }
            call.accept(protocol);
        } catch (OutOfMemoryError everyonesDoing) {
            throw everyonesDoing;
        } catch (Throwable thrown) {
            context.bots().onThrow(code, context.id(), thrown);
        } finally {
            if (isOutermost) {
                context.probe().exit();
            }
        }
    }
}
