package plaza.loadgen.run.kubernetes;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.TextFiles;
import plaza.loadgen.spec.server.Classpaths;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.JavaBot;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Workload;

/**
 * A run's Java bots and protocol as its workers get them: compiled, since an image need not have a compiler.
 *
 * @param libraries the files in the class path's jars and the classes in its folders, by their paths there, if they are small enough to send
 * @param classpath otherwise, where the image must have them
 */
public record WorkerBots(
        Map<String, Compiled> byCohort,
        @Nullable Compiled protocol,
        Map<String, byte[]> libraries,
        List<String> classpath) {
    /** Compressed and as text, this much leaves a ConfigMap room for the bots and the scenario. */
    private static final long MAX_LIBRARY_BYTES = JobPlan.MAX_DATA_BYTES / 2;

    private static final ObjectMapper JSON = new ObjectMapper();

    /** A {@link UserCode} without its class path. */
    public record Compiled(String className, String checksum, Map<String, byte[]> files) {
        static Compiled of(UserCode code) {
            return new Compiled(code.className(), code.checksum(), code.files());
        }
    }

    /** Empty if the run has no code of the user's. */
    public static Optional<WorkerBots> of(Workload workload) {
        Map<String, Compiled> byCohort = new TreeMap<>();
        Set<Path> classpath = new LinkedHashSet<>();
        for (Cohort cohort : workload.cohorts()) {
            if (cohort.bot() instanceof JavaBot bot) {
                byCohort.put(cohort.name(), Compiled.of(bot.code()));
                classpath.addAll(bot.code().classpath());
            }
        }
        UserCode own = workload.protocol().code();
        Compiled protocol = own == null ? null : Compiled.of(own);
        classpath.addAll(own == null ? List.of() : own.classpath());
        if (byCohort.isEmpty() && protocol == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    sizeOf(classpath) <= MAX_LIBRARY_BYTES
                            ? new WorkerBots(byCohort, protocol, contentsOf(classpath), List.of())
                            : new WorkerBots(
                                    byCohort,
                                    protocol,
                                    Map.of(),
                                    classpath.stream()
                                            .map(entry -> entry.toAbsolutePath()
                                                    .normalize()
                                                    .toString())
                                            .toList()));
        } catch (IOException failure) {
            throw new InputException("Cannot read the class path: " + TextFiles.reasonFor(failure) + ".", failure);
        }
    }

    /** Reads what {@link #format} wrote. */
    public static WorkerBots read(Path file) {
        byte[] packed = Base64.getMimeDecoder().decode(TextFiles.read(file, JobPlan.MAX_DATA_BYTES));
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return JSON.readValue(json, WorkerBots.class);
        } catch (IOException damaged) {
            throw new InputException(
                    "Cannot read the bots in " + TextFiles.nameOf(file)
                            + ". Check that the image has this release of plaza.",
                    damaged);
        }
    }

    public String format() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream json = new GZIPOutputStream(packed)) {
            JSON.writeValue(json, this);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    /** Gives the run its protocol, and each cohort its bot. Cohorts that had the same one have so again, and share its static fields. */
    public Workload applyTo(Workload workload) {
        Map<String, JavaBot> bots = new HashMap<>();
        ProtocolSpec spoken =
                protocol == null ? workload.protocol() : workload.protocol().withCode(unpack(protocol));
        return workload.withProtocol(spoken)
                .withCohorts(workload.cohorts().stream()
                        .map(cohort -> Optional.ofNullable(byCohort.get(cohort.name()))
                                .map(compiled -> cohort.withBot(bots.computeIfAbsent(
                                        compiled.className() + compiled.checksum(),
                                        unused -> new JavaBot(unpack(compiled)))))
                                .orElse(cohort))
                        .toList());
    }

    private UserCode unpack(Compiled compiled) {
        Map<String, byte[]> files = new HashMap<>(libraries);
        files.putAll(compiled.files());
        return new UserCode(
                compiled.className(),
                compiled.checksum(),
                files,
                Classpaths.parse(String.join(File.pathSeparator, classpath)));
    }

    private static long sizeOf(Set<Path> classpath) throws IOException {
        long bytes = 0;
        for (Path entry : classpath) {
            for (Path file : Files.isDirectory(entry) ? classesIn(entry) : List.of(entry)) {
                bytes += Files.size(file);
            }
        }
        return bytes;
    }

    private static Map<String, byte[]> contentsOf(Set<Path> classpath) throws IOException {
        Map<String, byte[]> contents = new TreeMap<>();
        for (Path entry : classpath) {
            try (FileSystem jar = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry)) {
                Path root = jar == null ? entry : jar.getPath("/");
                for (Path file : jar == null ? classesIn(root) : filesIn(root)) {
                    contents.putIfAbsent(
                            root.relativize(file).toString().replace(File.separatorChar, '/'),
                            Files.readAllBytes(file));
                }
            }
        }
        return contents;
    }

    /** A folder such as {@code .} may hold secrets beside its classes, and a ConfigMap is no place for those. */
    private static List<Path> classesIn(Path folder) throws IOException {
        return filesIn(folder).stream()
                .filter(file -> file.toString().endsWith(".class"))
                .toList();
    }

    private static List<Path> filesIn(Path entry) throws IOException {
        try (Stream<Path> files = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
