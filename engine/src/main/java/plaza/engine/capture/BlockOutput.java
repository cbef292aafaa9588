package plaza.engine.capture;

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
import plaza.engine.text.InputException;
import plaza.engine.text.PlainText;
import plaza.engine.text.TextFiles;
import plaza.engine.wire.ByteWriter;
import plaza.engine.wire.Words;

/** Packs blocks into a file. Opening it replaces whatever was there. */
final class BlockOutput implements AutoCloseable {
    private final OutputStream out;
    /** Native where it can be, since a server pays for this. Reading takes untrusted bytes, and stays in plain Java. */
    private final LZ4Compressor compressor = LZ4Factory.fastestInstance().fastCompressor();

    private final byte[] head = new byte[Blocks.HEAD_BYTES + Blocks.CHECKSUM_BYTES];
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
            throw new InputException(cannotWrite(file, TextFiles.reasonFor(failure)), failure);
        }
    }

    static String cannotWrite(Path file, String reason) {
        return "Cannot write the capture " + PlainText.of(file.toString()) + ": " + reason + ".";
    }

    void writePreamble() throws IOException {
        byte[] preamble = Arrays.copyOf(Blocks.MAGIC, Blocks.PREAMBLE_BYTES + Blocks.CHECKSUM_BYTES);
        Words.putInt(preamble, Blocks.MAGIC.length, Blocks.VERSION);
        out.write(preamble, 0, Blocks.seal(preamble, Blocks.PREAMBLE_BYTES));
    }

    void write(byte kind, ByteWriter block) throws IOException {
        int room = compressor.maxCompressedLength(block.length()) + Blocks.CHECKSUM_BYTES;
        if (packed.length < room) {
            packed = new byte[room + room / 8];
        }
        int size = compressor.compress(block.array(), 0, block.length(), packed, 0);
        if (size >= block.length()) {
            size = block.length();
            System.arraycopy(block.array(), 0, packed, 0, size);
        }
        head[0] = kind;
        Words.putInt(head, 1, size);
        Words.putInt(head, 1 + Integer.BYTES, block.length());
        out.write(head, 0, Blocks.seal(head, Blocks.HEAD_BYTES));
        out.write(packed, 0, Blocks.seal(packed, size));
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
