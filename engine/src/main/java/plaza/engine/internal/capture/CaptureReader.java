package plaza.engine.internal.capture;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import net.jpountz.lz4.LZ4Exception;
import plaza.engine.internal.support.text.FileMessages;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.PreviousFrame;
import plaza.engine.internal.wire.WireException;
import plaza.engine.text.InputException;

/** Reads a capture as a stream, one block at a time. Anything wrong with it is an {@link InputException}. */
public final class CaptureReader implements AutoCloseable {
    private static final int CUT_SHORT = -1;

    private final InputStream in;
    private final String name;
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final ByteReader block = new ByteReader();
    private final CaptureEvent event = new CaptureEvent();
    private final FrameHeader header = new FrameHeader();
    private final Map<Integer, PreviousFrame> previousFrames = new HashMap<>();
    private final byte[] head = new byte[BlockFormat.PREAMBLE_BYTES + BlockFormat.CHECKSUM_BYTES];
    private LongConsumer progress = bytes -> {};
    private byte[] stored = {};
    private byte[] unpacked = {};
    private byte[] contents = {};
    private int version;
    private long position;
    private long blockPosition;
    private boolean isAtEnd;
    private boolean hasTrailer;

    /** Reads up to the end of the header. Messages call the capture by {@code name}. */
    public CaptureReader(InputStream in, String name) {
        this.in = in;
        this.name = name;
        try {
            readPreamble();
            int kind = readBlock();
            if (kind == CUT_SHORT) {
                throw cutInHeader();
            }
            readFacts(kind == BlockFormat.HEADER);
        } catch (InputException unreadable) {
            close();
            throw unreadable;
        }
    }

    /** Opens a file, or standard input for {@code -}. */
    public static CaptureReader open(Path file) {
        return new CaptureReader(streamOf(file), FileMessages.nameOf(file));
    }

    /** The bytes of a file, or of standard input for {@code -}. */
    public static InputStream streamOf(Path file) {
        try {
            return file.toString().equals("-") ? System.in : Files.newInputStream(file);
        } catch (IOException failure) {
            throw cannotRead(FileMessages.nameOf(file), failure);
        }
    }

    /** Whether a stream with these first bytes is worth reading on. */
    public static boolean mayStartWith(byte[] start) {
        return Arrays.equals(Arrays.copyOf(start, BlockFormat.MAGIC.length), BlockFormat.MAGIC);
    }

    /** Has the size of each stretch that is read passed on. */
    public CaptureReader reportingTo(LongConsumer bytesRead) {
        progress = bytesRead;
        return this;
    }

    public String name() {
        return name;
    }

    public int formatVersion() {
        return version;
    }

    /** Whether it holds the WebSocket messages of another protocol, and not plaza's frames. */
    public boolean holdsMessages() {
        return version == BlockFormat.OF_MESSAGES;
    }

    /** The header's facts, and once the events have been read, the trailer's too. */
    public Map<String, String> facts() {
        return Collections.unmodifiableMap(facts);
    }

    /** Whether a server recorded it, so that its times are those of sending and not of arrival. */
    public boolean isFromServer() {
        return CaptureMetadata.SERVE.equals(facts.get(CaptureMetadata.SOURCE));
    }

    public long bytesRead() {
        return position;
    }

    /** Passes on every event that is left. */
    public void forEach(Consumer<CaptureEvent> action) {
        readUntil(Long.MAX_VALUE, action);
    }

    /** Passes on events up to and with the first after this time. Gives that one's time, or -1 at the end. */
    public long readUntil(long nanos, Consumer<CaptureEvent> action) {
        try {
            while (hasEvent()) {
                event.read(block, contents);
                if (!holdsMessages() && event.kind().compareTo(EventKind.RECEIVED) >= 0) {
                    throw new WireException("an event's kind is not one of format " + version);
                }
                if (event.is(EventKind.DOWN, MessageType.FRAME)) {
                    passOnFrame(action);
                } else {
                    action.accept(event);
                }
                if (event.nanos() > nanos) {
                    return event.nanos();
                }
            }
            return -1;
        } catch (WireException nonsense) {
            throw malformed(String.valueOf(nonsense.getMessage()));
        }
    }

    /** Once the events have been read: whether they are all that happened, even if the run was interrupted. */
    public boolean isWhole() {
        return hasTrailer && !facts.containsKey(CaptureMetadata.OVERFLOWED);
    }

    /** Once the events have been read: a sentence on why they are not all of the run, if they are not. */
    public Optional<String> incompleteness() {
        if (!hasTrailer) {
            return Optional.of(name + " is incomplete: it was cut short, or its writer was stopped. It was read up to"
                    + " its last whole block, which ends at offset " + blockPosition + ".");
        }
        if (facts.containsKey(CaptureMetadata.OVERFLOWED)) {
            return Optional.of(name + " is incomplete: the disk could not keep up, and the recording ended early.");
        }
        return facts.containsKey(CaptureMetadata.INTERRUPTED)
                ? Optional.of(name + " is incomplete: its run was interrupted, so it is partial.")
                : Optional.empty();
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException failure) {
            throw cannotRead(name, failure);
        }
    }

    /** A short header can be read only after the one before it, which the action may have passed over. */
    private void passOnFrame(Consumer<CaptureEvent> action) {
        PreviousFrame previous = previousFrames.computeIfAbsent(event.client(), client -> new PreviousFrame());
        event.follow(previous);
        action.accept(event);
        try {
            event.readFrame(header);
            previous.set(header);
        } catch (WireException nonsense) {
            // The capture is sound: it was the server that sent this.
            previousFrames.remove(event.client());
        }
    }

    private boolean hasEvent() {
        while (block.remaining() == 0 && !isAtEnd) {
            int kind = readBlock();
            isAtEnd = kind != BlockFormat.EVENTS;
            if (isAtEnd && kind != CUT_SHORT) {
                readFacts(kind == BlockFormat.TRAILER);
                hasTrailer = true;
                if (fill(head, 1)) {
                    throw new InputException(name + " goes on after its end, at offset " + (position - 1)
                            + ". Captures cannot be joined: give one at a time.");
                }
            }
        }
        return block.remaining() > 0;
    }

    private void readPreamble() {
        boolean isWhole = fill(head, head.length);
        if (position == 0) {
            throw new InputException(name + " is empty. Record a capture with --capture FILE.");
        }
        int known = (int) Math.min(position, BlockFormat.MAGIC.length);
        boolean hasMagic = Arrays.equals(head, 0, known, BlockFormat.MAGIC, 0, known);
        if (!hasMagic && !(isWhole && BlockFormat.findDamage(head, BlockFormat.PREAMBLE_BYTES) >= 0)) {
            throw new InputException(name + " is not a plaza capture. Give a file that --capture wrote.");
        }
        if (!isWhole) {
            throw cutInHeader();
        }
        requireIntact(head, BlockFormat.PREAMBLE_BYTES);
        version = LittleEndian.getInt(head, BlockFormat.MAGIC.length);
        if (version != BlockFormat.OF_FRAMES && version != BlockFormat.OF_MESSAGES) {
            throw new InputException(name + " has capture format " + Integer.toUnsignedString(version)
                    + ", and this plaza reads formats up to " + BlockFormat.OF_MESSAGES
                    + ". Use a newer version of plaza.");
        }
    }

    /** Gives the block's kind, with its contents in {@link #block}. */
    private int readBlock() {
        blockPosition = position;
        if (!fill(head, BlockFormat.HEAD_BYTES + BlockFormat.CHECKSUM_BYTES)) {
            return CUT_SHORT;
        }
        requireIntact(head, BlockFormat.HEAD_BYTES);
        int storedSize = blockSize(1);
        int size = blockSize(1 + Integer.BYTES);
        stored = withRoom(stored, storedSize);
        if (!fill(stored, storedSize + BlockFormat.CHECKSUM_BYTES)) {
            return CUT_SHORT;
        }
        requireIntact(stored, storedSize);
        contents = storedSize == size ? stored : unpack(storedSize, size);
        block.wrap(contents, 0, size);
        progress.accept(position - blockPosition);
        return head[0] & 0xFF;
    }

    private int blockSize(int at) {
        long size = Integer.toUnsignedLong(LittleEndian.getInt(head, at));
        if (size > BlockFormat.MAX_BYTES) {
            throw malformed("it claims " + size + " bytes, and the most is " + BlockFormat.MAX_BYTES);
        }
        return (int) size;
    }

    private byte[] unpack(int storedSize, int size) {
        unpacked = withRoom(unpacked, size);
        try {
            if (BlockFormat.lz4().safeDecompressor().decompress(stored, 0, storedSize, unpacked, 0, size) == size) {
                return unpacked;
            }
            throw malformed("it is shorter than it claims");
        } catch (LZ4Exception | IndexOutOfBoundsException nonsense) {
            throw malformed("it cannot be unpacked");
        }
    }

    private void readFacts(boolean isExpected) {
        if (!isExpected) {
            throw malformed("its kind does not belong there");
        }
        try {
            CaptureMetadata.read(block, facts);
        } catch (WireException nonsense) {
            throw malformed(String.valueOf(nonsense.getMessage()));
        }
    }

    /** Checks the stretch that has just been read. */
    private void requireIntact(byte[] bytes, int length) {
        int damage = BlockFormat.findDamage(bytes, length);
        long start = position - length - BlockFormat.CHECKSUM_BYTES;
        if (damage != BlockFormat.INTACT) {
            String place = damage == BlockFormat.SCRAMBLED
                    ? "the checksum fails from offset " + start + " to " + position
                    : "the checksum shows a flipped bit at offset " + (start + damage);
            throw new InputException(name + " is damaged: " + place + ". Copy it again, or keep its first "
                    + blockPosition + " bytes, which are sound.");
        }
    }

    private boolean fill(byte[] bytes, int length) {
        try {
            int count = in.readNBytes(bytes, 0, length);
            position += count;
            return count == length;
        } catch (IOException failure) {
            throw cannotRead(name, failure);
        }
    }

    private InputException cutInHeader() {
        return new InputException(name + " is incomplete: it ends within its header, and holds no event.");
    }

    private InputException malformed(String why) {
        return new InputException(name + " is damaged in the block at offset " + blockPosition + ": " + why + ".");
    }

    /** Records are read a word at a time, which can reach past their end. */
    private static byte[] withRoom(byte[] bytes, int size) {
        return bytes.length >= size + LittleEndian.SLACK_BYTES
                ? bytes
                : new byte[size + size / 8 + LittleEndian.SLACK_BYTES];
    }

    private static InputException cannotRead(String name, IOException failure) {
        return new InputException("Cannot read " + name + ": " + FileMessages.reasonFor(failure) + ".", failure);
    }
}
