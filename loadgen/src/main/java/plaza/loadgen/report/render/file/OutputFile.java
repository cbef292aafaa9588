package plaza.loadgen.report.render.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** A file that is replaced whole or not at all: the text goes into a draft beside it, which is then renamed. */
final class OutputFile {
    private final Path path;

    private OutputFile(Path path) {
        this.path = path;
    }

    /** Finds out whether the file can be written, and leaves it as it is. */
    static OutputFile check(Path path) {
        OutputFile file = new OutputFile(path);
        try {
            if (Files.isDirectory(path)) {
                throw new IOException("it is a folder");
            }
            if (Files.exists(path) && !Files.isWritable(path)) {
                throw new AccessDeniedException(path.toString());
            }
            if (!file.isPipeOrDevice()) {
                file.checkName();
                Files.delete(Files.createFile(draftBeside(file.target())));
            }
            return file;
        } catch (IOException failure) {
            throw file.cannotWrite(failure);
        }
    }

    boolean isSameAs(Path other) {
        try {
            return Files.exists(path) && Files.isSameFile(path, other);
        } catch (IOException otherIsMissing) {
            return false;
        }
    }

    void write(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            if (isPipeOrDevice()) {
                Files.write(path, bytes);
            } else {
                replace(target(), bytes);
            }
        } catch (IOException failure) {
            throw cannotWrite(failure);
        }
    }

    /** The draft has a name of its own, so it would not show that the file's name is too long. */
    private void checkName() throws IOException {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            Files.delete(Files.createFile(path));
        }
    }

    private static void replace(Path target, byte[] bytes) throws IOException {
        Path draft = Files.createFile(draftBeside(target));
        try {
            PosixFileAttributeView earlier = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (earlier != null && Files.exists(target)) {
                Files.setPosixFilePermissions(draft, earlier.readAttributes().permissions());
            }
            Files.write(draft, bytes);
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(false);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private boolean isPipeOrDevice() {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    /** A symbolic link stays a link: it is the file behind it that is replaced. */
    private Path target() throws IOException {
        return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    }

    private static Path draftBeside(Path target) {
        return target.resolveSibling(".plaza-" + UUID.randomUUID() + ".tmp");
    }

    private InputException cannotWrite(IOException failure) {
        return new InputException(
                "Cannot write " + TextFiles.nameOf(path) + ": " + TextFiles.reasonFor(failure) + ".", failure);
    }
}
