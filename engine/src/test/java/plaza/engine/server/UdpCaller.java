package plaza.engine.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import plaza.engine.internal.transport.DatagramClient;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.MessageType;

/** A UDP peer on a connected socket, which takes datagrams only from the address that it called. */
final class UdpCaller implements AutoCloseable {
    private final InetSocketAddress server;
    private int lastType;
    private final DatagramClient client =
            new DatagramClient(this::transmit, (bytes, offset, length) -> lastType = bytes[offset], 0);
    private DatagramSocket socket;

    UdpCaller(Server called) throws IOException {
        server = new InetSocketAddress("127.0.0.1", called.port());
        socket = connect();
    }

    void join() throws IOException {
        client.poll(0);
        while (!client.isOpen()) {
            receive();
        }
        send(Caller.hello("", ""));
        await(MessageType.WELCOME);
    }

    /** As a NAT does when it forgets a client. */
    void changePort() throws IOException {
        DatagramSocket old = socket;
        socket = connect();
        old.close();
    }

    void send(byte[] message) {
        client.send(message, message.length, new Datagrams());
    }

    void await(int type) throws IOException {
        for (lastType = 0; lastType != type; ) {
            receive();
        }
    }

    @Override
    public void close() {
        socket.close();
    }

    private DatagramSocket connect() throws IOException {
        DatagramSocket connected = new DatagramSocket(new InetSocketAddress(server.getAddress(), 0));
        connected.connect(server);
        connected.setSoTimeout(Http.PATIENCE_SECONDS * 1000);
        return connected;
    }

    private void receive() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[Datagrams.MAX_BYTES], Datagrams.MAX_BYTES);
        socket.receive(packet);
        client.onDatagram(packet.getData(), 0, packet.getLength());
    }

    private void transmit(byte[] bytes, int offset, int length) {
        try {
            socket.send(new DatagramPacket(bytes, offset, length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
