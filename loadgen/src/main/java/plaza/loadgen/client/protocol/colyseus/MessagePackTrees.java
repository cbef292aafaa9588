package plaza.loadgen.client.protocol.colyseus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.colyseus.state.JavaScriptNumbers;

/** Reads and writes MessagePack as the trees that a {@link Message} holds, and as JavaScript's msgpackr means it. */
final class MessagePackTrees {
    static final int MAX_DEPTH = 64;

    private static final byte UNDEFINED_EXTENSION = 0;
    private static final MessagePack.PackerConfig PACKER = new MessagePack.PackerConfig().withBufferSize(256);

    private MessagePackTrees() {}

    /** Gives null for {@code undefined}, milliseconds since 1970 for a date, and bytes for any other extension. */
    static @Nullable Object read(byte[] bytes) {
        try (MessageUnpacker in = MessagePack.newDefaultUnpacker(bytes)) {
            Object tree = read(in, bytes.length, 0);
            if (in.hasNext()) {
                throw new WireException("a message goes on after its data");
            }
            return tree;
        } catch (IOException | MessagePackException | ArithmeticException | DateTimeException malformed) {
            throw new WireException("a message's data is not MessagePack");
        }
    }

    static byte[] write(@Nullable Object tree) {
        try (MessageBufferPacker out = PACKER.newBufferPacker()) {
            write(tree, out);
            return out.toByteArray();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static @Nullable Object read(MessageUnpacker in, int totalBytes, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new WireException(Close.TOO_LARGE, "a message is nested more than " + MAX_DEPTH + " deep");
        }
        MessageFormat format = in.getNextFormat();
        return switch (format.getValueType()) {
            case NIL -> {
                in.unpackNil();
                yield null;
            }
            case BOOLEAN -> in.unpackBoolean();
            case INTEGER -> format == MessageFormat.UINT64 ? (Object) in.unpackBigInteger() : (Object) in.unpackLong();
            case FLOAT -> JavaScriptNumbers.box(in.unpackDouble());
            case STRING -> new String(payload(in, in.unpackRawStringHeader(), totalBytes), UTF_8);
            case BINARY -> payload(in, in.unpackBinaryHeader(), totalBytes);
            case ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                for (int left = in.unpackArrayHeader(); left > 0; left--) {
                    items.add(read(in, totalBytes, depth + 1));
                }
                yield items;
            }
            case MAP -> {
                Map<String, @Nullable Object> entries = new LinkedHashMap<>();
                for (int left = in.unpackMapHeader(); left > 0; left--) {
                    entries.put(String.valueOf(read(in, totalBytes, depth + 1)), read(in, totalBytes, depth + 1));
                }
                yield entries;
            }
            case EXTENSION -> readExtension(in, totalBytes);
        };
    }

    private static @Nullable Object readExtension(MessageUnpacker in, int totalBytes) throws IOException {
        ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
        if (header.isTimestampType()) {
            return in.unpackTimestamp(header).toEpochMilli();
        }
        byte[] payload = payload(in, header.getLength(), totalBytes);
        return header.getType() == UNDEFINED_EXTENSION ? null : payload;
    }

    /** The library would allocate whatever length a header claims. */
    private static byte[] payload(MessageUnpacker in, int length, int totalBytes) throws IOException {
        if (length > totalBytes - in.getTotalReadBytes()) {
            throw new EOFException();
        }
        return in.readPayload(length);
    }

    private static void write(@Nullable Object tree, MessagePacker out) throws IOException {
        if (tree == null) {
            out.packNil();
        } else if (tree instanceof Message message) {
            write(message.value(), out);
        } else if (tree instanceof Boolean flag) {
            out.packBoolean(flag);
        } else if (tree instanceof Number number) {
            writeNumber(number, out);
        } else if (tree instanceof String text) {
            out.packString(text);
        } else if (tree instanceof byte[] bytes) {
            out.packBinaryHeader(bytes.length).writePayload(bytes);
        } else if (tree instanceof Collection<?> items) {
            out.packArrayHeader(items.size());
            for (Object item : items) {
                write(item, out);
            }
        } else if (tree instanceof Map<?, ?> entries) {
            out.packMapHeader(entries.size());
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                write(entry.getValue(), out.packString(String.valueOf(entry.getKey())));
            }
        } else {
            throw new InputException(
                    "A message cannot hold a " + tree.getClass().getSimpleName()
                            + ". Build it of maps, lists, texts, numbers, booleans and bytes.");
        }
    }

    /** A room reads a 64-bit integer as a BigInt, so one is sent only where a double would lose digits. */
    private static void writeNumber(Number number, MessagePacker out) throws IOException {
        double value = number.doubleValue();
        if (value == (int) value) {
            out.packInt((int) value);
        } else if (number instanceof Long whole && !JavaScriptNumbers.isSafeInteger(value)) {
            out.packLong(whole);
        } else if (number instanceof BigInteger whole && whole.signum() > 0 && whole.bitLength() == Long.SIZE) {
            out.packBigInteger(whole);
        } else {
            out.packDouble(value);
        }
    }
}
