package dev.lockstep.deadletter;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.function.ThrowingConsumer;

/** Reads a table's dead letters: files of JSON lines, with the key and the payload in base64. */
public final class DeadLetters {
    static final String SUFFIX = ".v1.jsonl";
    static final ObjectMapper JSON = new ObjectMapper(factory()).disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private DeadLetters() {}

    /** Gives each letter once, oldest file first. */
    public static void forEach(Path folder, Consumer<DeadLetter> action) throws IOException {
        forEach(files(folder), action::accept);
    }

    public static void forEach(List<Path> files, ThrowingConsumer<DeadLetter, IOException> action) throws IOException {
        Set<HashCode> seen = new HashSet<>();
        for (Path file : files) {
            read(file, letter -> {
                if (seen.add(identity(letter))) {
                    action.accept(letter);
                }
            });
        }
    }

    /** Takes files off the list. They stay in the folder {@code settled}, for the record. */
    public static void settle(List<Path> files) throws IOException {
        for (Path file : files) {
            Path settled = new Path(file.getParent(), "settled");
            file.getFileSystem().mkdirs(settled);
            Folders.rename(file, new Path(settled, file.getName()));
        }
    }

    static void read(Path file, ThrowingConsumer<DeadLetter, IOException> action) throws IOException {
        try (InputStream stream = file.getFileSystem().open(file);
                MappingIterator<DeadLetter> letters =
                        JSON.readerFor(DeadLetter.class).readValues(stream)) {
            while (letters.hasNextValue()) {
                action.accept(letters.nextValue());
            }
        }
    }

    public static long count(Path folder) throws IOException {
        long[] count = {0};
        forEach(folder, letter -> count[0]++);
        return count[0];
    }

    public static List<Path> files(Path folder) throws IOException {
        return Folders.list(folder).stream()
                .map(FileStatus::getPath)
                .filter(file -> file.getName().endsWith(SUFFIX))
                .sorted(Comparator.comparing(Path::getName))
                .toList();
    }

    private static HashCode identity(DeadLetter letter) {
        Hasher hasher = Hashing.murmur3_128().newHasher().putUnencodedChars(letter.origin());
        return (letter.payload() == null ? hasher : hasher.putBytes(letter.payload())).hash();
    }

    private static JsonFactory factory() {
        return new JsonFactoryBuilder()
                .rootValueSeparator("")
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }
}
