package plaza.cli.process;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import plaza.engine.internal.support.Pipes;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/**
 * Standard output whose failures stop the command. {@code System.out} and {@code PrintWriter} swallow them, so a dump
 * would run on after {@code head} had left, and a full disk would pass for success.
 */
public final class StandardOutput extends OutputStream {

    private final OutputStream descriptor = new FileOutputStream(FileDescriptor.out);

    @Override
    public void write(int octet) {
        write(new byte[] {(byte) octet}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            descriptor.write(bytes, offset, length);
        } catch (IOException failure) {
            if (isClosedPipe(failure)) {
                throw new PipeClosedException(failure);
            }
            throw new InputException("Cannot write to standard output: " + TextFiles.reasonFor(failure) + ".", failure);
        }
    }

    /** Where the kind of file is not known, only the message can tell. */
    private static boolean isClosedPipe(IOException failure) {
        return Pipes.isPipe(Path.of("-"))
                || String.valueOf(failure.getMessage()).contains("pipe");
    }

    /** The reader of standard output has left, which is no error. */
    public static final class PipeClosedException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public PipeClosedException(IOException cause) {
            super(cause);
        }
    }
}
