package plaza.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.internal.transport.Framing;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.MessageType;

/** Each peer loses its own session at most: a bystander keeps its session through them all. */
class MisbehavingPeersTest {
    /** The yard's sessions may save up 1,240 messages. */
    private static final int FLOOD = 5000;

    private static final Server SERVER = Yard.server().start();

    @AutoClose
    private static final Caller BYSTANDER = new Caller(SERVER);

    @BeforeAll
    static void admitTheBystander() throws InterruptedException {
        BYSTANDER.join();
    }

    @AfterAll
    static void theBystanderKeepsItsSessionUntilTheServerStops() {
        SERVER.close();
        assertThat(BYSTANDER.closeCode()).isEqualTo(Close.SHUTTING_DOWN);
    }

    static List<Arguments> badMessages() {
        return List.of(
                argumentSet("an empty message", new byte[0], Close.BAD_PAYLOAD),
                argumentSet("an unknown type", new byte[] {99}, Close.PROTOCOL_ERROR),
                argumentSet("a second HELLO", Caller.hello("", ""), Close.PROTOCOL_ERROR),
                argumentSet("an ack cut short", input(1).varint(0).toArray(), Close.BAD_PAYLOAD),
                argumentSet(
                        "an ack from the future",
                        input(1).varint(1 << 30).varint(0).u64(0).toArray(),
                        Close.PROTOCOL_ERROR),
                argumentSet(
                        "a command that is not in the catalog",
                        input(4).varint(1).u8(7).toArray(),
                        Close.BAD_PAYLOAD),
                argumentSet("a message over ClientMessageBytes", new byte[1025], Close.TOO_LARGE),
                argumentSet("a message over every limit", new byte[Hello.MAX_BYTES + 1], Close.TOO_LARGE));
    }

    @ParameterizedTest
    @MethodSource("badMessages")
    void aBadMessageClosesAWebSocketWithItsCode(byte[] message, int code) throws InterruptedException {
        try (Caller caller = new Caller(SERVER)) {
            caller.join();

            assertThat(caller.send(message).closeCode()).isEqualTo(code);
        }
    }

    @ParameterizedTest
    @MethodSource("badMessages")
    void aBadMessageClosesATcpSessionWithItsCode(byte[] message, int code) throws IOException {
        try (Socket socket = joinOverTcp()) {
            write(socket, 1, i -> message);

            assertThat(Close.read(await(socket, MessageType.CLOSE)).code()).isEqualTo(code);
        }
    }

    @Test
    void aLengthOfGigabytesIsRefusedWithoutWaitingForThem() throws IOException {
        try (Socket socket = joinOverTcp()) {
            new DataOutputStream(socket.getOutputStream()).writeInt(-1);

            assertThat(Close.read(await(socket, MessageType.CLOSE)).code()).isEqualTo(Close.TOO_LARGE);
        }
    }

    @ParameterizedTest
    @CsvSource({"pings, 2", "commands, 4"})
    void aFloodBreaksThePolicy(String what, int flags) throws IOException {
        try (Socket socket = joinOverTcp()) {
            write(socket, FLOOD, i -> input(flags).varint(i + 1).u8(0).toArray());

            assertThat(Close.read(await(socket, MessageType.CLOSE)).code())
                    .as(what)
                    .isEqualTo(Close.POLICY);
        }
    }

    @Test
    void inputBeforeHelloIsAProtocolError() {
        try (Caller caller = new Caller(SERVER)) {
            assertThat(caller.send(input(2).varint(0).toArray()).closeCode()).isEqualTo(Close.PROTOCOL_ERROR);
        }
    }

    @Test
    void textIsAProtocolError() {
        try (Caller caller = new Caller(SERVER)) {
            caller.socket.sendText("hello", true).join();

            assertThat(caller.closeCode()).isEqualTo(Close.PROTOCOL_ERROR);
        }
    }

    @Test
    void aHelloInFragmentsWithAPingBetweenThemIsWelcome() throws InterruptedException {
        byte[] hello = Caller.hello("", "");
        try (Caller caller = new Caller(SERVER)) {
            for (int i = 0; i < hello.length; i++) {
                caller.socket.sendPing(UTF_8.encode("there?")).join();
                caller.socket
                        .sendBinary(ByteBuffer.wrap(hello, i, 1), i == hello.length - 1)
                        .join();
            }

            assertThat(caller.welcome().resumeToken()).isNotEmpty();
            assertThat(caller.pong).isCompletedWithValue(UTF_8.encode("there?"));
        }
    }

    @Test
    void fragmentsThatAddUpToTooMuchAreRefusedBeforeTheLast() {
        try (Caller caller = new Caller(SERVER)) {
            caller.socket
                    .sendBinary(ByteBuffer.allocate(Hello.MAX_BYTES), false)
                    .join();
            caller.socket.sendBinary(ByteBuffer.allocate(1), false).join();

            assertThat(caller.closeCode()).isEqualTo(Close.TOO_LARGE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "no mask, 820104, 1, 1002",
        "a reserved bit, c28000000000, 1, 1002",
        "a reserved opcode, 838000000000, 1, 1002",
        "a continuation of nothing, 808000000000, 1, 1002",
        "a ping in fragments, 098000000000, 1, 1002",
        "a ping of 126 bytes, 89fe007e00000000, 1, 1002",
        "a message inside another, 028000000000828000000000, 1, 1002",
        "a close of one byte, 88810000000003, 1, 1002",
        "a close code that is never sent, 88820000000003ee, 1, 1002",
        "a close reason that is not UTF-8, 88830000000003e8ff, 1, 1007",
        "a length of terabytes, 82ff000001000000000000000000, 1, 1009",
        "a flood of pings, 898000000000, " + FLOOD + ", 1008"
    })
    void aFrameThatRfc6455OrTheRateForbidsClosesTheSession(String what, String frame, int copies, int code)
            throws IOException {
        try (Socket socket = Http.connect(SERVER)) {
            DataInputStream in = upgrade(socket);
            socket.getOutputStream().write(HexFormat.of().parseHex(frame.repeat(copies)));

            while (in.readUnsignedByte() != 0x88) {
                in.skipNBytes(in.readUnsignedByte());
            }
            in.skipNBytes(1);
            assertThat(in.readUnsignedShort()).as(what).isEqualTo(code);
        }
    }

    @Test
    void aResumeTokenWorksOnce() throws InterruptedException {
        try (Caller first = new Caller(SERVER);
                Caller second = new Caller(SERVER);
                Caller third = new Caller(SERVER)) {
            byte[] resume = Caller.hello("", first.join().resumeToken());
            first.socket.sendClose(Close.SHUTTING_DOWN, "").join();
            assertThat(first.closeCode()).isEqualTo(Close.SHUTTING_DOWN);

            assertThat(second.send(resume).welcome().isResumed()).isTrue();
            assertThat(third.send(resume).welcome().isResumed()).isFalse();
            second.socket.sendClose(Close.NORMAL, "").join();
            assertThat(second.closeCode()).isEqualTo(Close.NORMAL);
        }
    }

    /** They wait out the same five seconds together. */
    @Test
    void socketsThatNeverFinishAHelloAreClosed() throws IOException, InterruptedException {
        try (Socket mute = Http.connect(SERVER);
                Socket slowHttp = Http.connect(SERVER);
                Socket slowTcp = Http.connect(SERVER);
                Caller muteWebSocket = new Caller(SERVER)) {
            slowHttp.getOutputStream().write("GET / HTT".getBytes(UTF_8));
            slowTcp.getOutputStream()
                    .write(ByteBuffer.allocate(8)
                            .putInt(Framing.TCP_PREFACE)
                            .putInt(100)
                            .array());
            for (int i = 0; i < 100 && slowTcp.getInputStream().available() == 0; i++) {
                slowTcp.getOutputStream().write(MessageType.HELLO);
                Thread.sleep(400);
            }

            assertThat(Close.read(await(slowTcp, MessageType.CLOSE)).code()).isEqualTo(Close.NO_HELLO);
            assertThat(muteWebSocket.closeCode()).isEqualTo(Close.NO_HELLO);
            assertThat(mute.getInputStream().readAllBytes()).isEmpty();
            assertThat(slowHttp.getInputStream().readAllBytes()).isEmpty();
        }
    }

    @Test
    void strayDatagramsDrawNoAnswerAndAKnockNoMoreThanItsOwnSize() throws IOException {
        byte[] knock = Datagrams.bare(Datagrams.KNOCK, 0);
        byte[] hello = Caller.hello("", "");
        byte[] forged = ByteBuffer.allocate(knock.length + hello.length)
                .put(Datagrams.bare(Datagrams.WHOLE, 42))
                .put(hello)
                .array();
        try (DatagramSocket socket = new DatagramSocket(new InetSocketAddress("127.0.0.1", 0))) {
            socket.connect(new InetSocketAddress("127.0.0.1", SERVER.port()));
            socket.setSoTimeout(Http.PATIENCE_SECONDS * 1000);
            for (byte[] datagram : List.of(
                    new byte[0],
                    Arrays.copyOf(knock, 1),
                    Arrays.copyOf(knock, 5000),
                    Datagrams.bare(Datagrams.COOKIE, 42),
                    Datagrams.bare(Datagrams.PART, 42),
                    forged,
                    knock)) {
                socket.send(new DatagramPacket(datagram, datagram.length));
            }
            DatagramPacket answer = new DatagramPacket(new byte[Datagrams.MAX_BYTES], Datagrams.MAX_BYTES);
            socket.receive(answer);
            assertThat(answer.getLength()).isEqualTo(knock.length);
            assertThat(answer.getData()[0]).isEqualTo(Datagrams.COOKIE);

            System.arraycopy(answer.getData(), 1, forged, 1, Long.BYTES);
            socket.send(new DatagramPacket(forged, forged.length));
            socket.receive(answer);
            assertThat(answer.getData()[0]).as("no second cookie came first").isEqualTo(Datagrams.WHOLE);
            assertThat(answer.getData()[Datagrams.HEADER_BYTES]).isEqualTo((byte) MessageType.WELCOME);
        }
    }

    private static ByteWriter input(int flags) {
        return new ByteWriter().u8(MessageType.INPUT).u8(flags);
    }

    private static Socket joinOverTcp() throws IOException {
        Socket socket = Http.connect(SERVER);
        new DataOutputStream(socket.getOutputStream()).writeInt(Framing.TCP_PREFACE);
        write(socket, 1, i -> Caller.hello("", ""));
        await(socket, MessageType.WELCOME);
        return socket;
    }

    private static DataInputStream upgrade(Socket socket) throws IOException {
        assertThat(Http.headOfAnswer(
                        socket,
                        "GET / HTTP/1.1",
                        "Connection: Upgrade",
                        "Upgrade: websocket",
                        "Sec-WebSocket-Version: 13",
                        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="))
                .startsWith("HTTP/1.1 101");
        return new DataInputStream(socket.getInputStream());
    }

    /** All in one write, so that a flood arrives as one however busy the machine is. */
    private static void write(Socket socket, int count, IntFunction<byte[]> messages) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (int i = 0; i < count; i++) {
            byte[] message = messages.apply(i);
            out.writeInt(message.length);
            out.write(message);
        }
        bytes.writeTo(socket.getOutputStream());
    }

    private static ByteReader await(Socket socket, int type) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        while (true) {
            byte[] message = in.readNBytes(in.readInt());
            if (message[0] == type) {
                return new ByteReader().wrap(message, 1, message.length - 1);
            }
        }
    }
}
