package plaza.engine.internal.capture;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import plaza.engine.internal.support.text.FileMessages;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.text.InputException;

/** Packs blocks into a file. Opening it replaces whatever was there. */
final class BlockOutput implements AutoCloseable {
    private final OutputStream out;
    /** Native where it can be, since a server pays for this. Reading takes untrusted bytes, and stays in plain Java. */
    private final LZ4Compressor compressor = LZ4Factory.fastestInstance().fastCompressor();

    private final byte[] head = new byte[BlockFormat.HEAD_BYTES + BlockFormat.CHECKSUM_BYTES];
    private byte[] packed = {};

    BlockOutput(Path file) throws IOException {
        out = file.toString().equals("-") ? new FileOutputStream(FileDescriptor.out) : Files.newOutputStream(file);
    }

    /** Throws an {@link InputException} if the file could not be written, and leaves it as it is. */
    static void check(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            } else if (!file.toString().equals("-") && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(Files.createFile(file));
            } else if (Files.exists(file) && !Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
        } catch (IOException failure) {
            throw new InputException(cannotWrite(file, FileMessages.reasonFor(failure)), failure);
        }
    }

    static String cannotWrite(Path file, String reason) {
        return "Cannot write the capture " + PlainText.of(file.toString()) + ": " + reason + ".";
    }

    void writePreamble(int version) throws IOException {
        byte[] preamble = Arrays.copyOf(BlockFormat.MAGIC, BlockFormat.PREAMBLE_BYTES + BlockFormat.CHECKSUM_BYTES);
        LittleEndian.putInt(preamble, BlockFormat.MAGIC.length, version);
        out.write(preamble, 0, BlockFormat.seal(preamble, BlockFormat.PREAMBLE_BYTES));
    }

    void write(byte kind, ByteWriter block) throws IOException {
        int room = compressor.maxCompressedLength(block.length()) + BlockFormat.CHECKSUM_BYTES;
        if (packed.length < room) {
            packed = new byte[room + room / 8];
        }
        int size = compressor.compress(block.array(), 0, block.length(), packed, 0);
        if (size >= block.length()) {
            size = block.length();
            System.arraycopy(block.array(), 0, packed, 0, size);
        }
        head[0] = kind;
        LittleEndian.putInt(head, 1, size);
        LittleEndian.putInt(head, 1 + Integer.BYTES, block.length());
        out.write(head, 0, BlockFormat.seal(head, BlockFormat.HEAD_BYTES));
        out.write(packed, 0, BlockFormat.seal(packed, size));
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
