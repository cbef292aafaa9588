package pond;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;

/** Drives the engine's client over one TCP connection: it joins the pond, paddles four metres east and leaves. */
public final class Visitor implements Uplink {
    private static final int TCP_PREFACE = 0xB0504C5A;

    private final Client client =
            new Client(ClientSettings.defaults().withName("visitor"), new ClockOffset(), this, new ClientListener() {});
    /** The client is not thread-safe, so whatever happens to it waits here for the main thread. */
    private final BlockingQueue<Runnable> events = new ArrayBlockingQueue<>(1024);

    private final Socket socket;

    private Visitor(Socket socket) {
        this.socket = socket;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), args.length == 0 ? 7700 : Integer.parseInt(args[0]))) {
            socket.setTcpNoDelay(true);
            new Visitor(socket).visit();
        }
    }

    private void visit() throws InterruptedException {
        client.start(System.nanoTime());
        runUntil(() -> client.isInSync() && client.mirror().contains(client.avatar()));
        client.send(client.catalog().schema().commands().get(0), new double[] {104, 100}, System.nanoTime());
        runUntil(() ->
                client.mirror().contains(client.avatar()) && client.mirror().x(client.avatar()) >= 104);
        System.out.println("arrived, with " + client.mirror().size() + " in view");
        client.leave(System.nanoTime());
    }

    private void runUntil(BooleanSupplier isDone) throws InterruptedException {
        while (!isDone.getAsBoolean()) {
            if (socket.isClosed()) {
                throw new IllegalStateException("The connection has ended.");
            }
            Runnable event = events.poll(client.nextDeadlineNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (event != null) {
                event.run();
            }
            client.poll(System.nanoTime());
        }
    }

    @Override
    public void connect() {
        write(ByteBuffer.allocate(4).putInt(TCP_PREFACE));
        events.add(() -> client.onConnected(System.nanoTime()));
        new Thread(this::readMessages).start();
    }

    @Override
    public void send(byte[] bytes, int length) {
        write(ByteBuffer.allocate(4 + length).putInt(length).put(bytes, 0, length));
    }

    @Override
    public void disconnect() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean isReliable() {
        return true;
    }

    private void write(ByteBuffer bytes) {
        try {
            socket.getOutputStream().write(bytes.array(), bytes.arrayOffset(), bytes.position());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readMessages() {
        try {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            while (true) {
                byte[] message = in.readNBytes(in.readInt());
                events.add(() -> client.onMessage(message, 0, message.length, System.nanoTime()));
            }
        } catch (IOException ended) {
            events.add(this::disconnect);
        }
    }
}
