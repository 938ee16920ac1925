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
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** Reads a table's dead letters: files of JSON lines, with the key and the payload in base64. */
public final class DeadLetters {
    static final String SUFFIX = ".v1.jsonl";
    static final ObjectMapper JSON = new ObjectMapper(factory()).disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private DeadLetters() {}

    /** Gives each letter once, oldest file first. */
    public static void forEach(Path folder, Consumer<DeadLetter> action) throws IOException {
        Set<HashCode> seen = new HashSet<>();
        for (Path file : files(folder)) {
            try (InputStream stream = file.getFileSystem().open(file);
                    MappingIterator<DeadLetter> letters =
                            JSON.readerFor(DeadLetter.class).readValues(stream)) {
                while (letters.hasNextValue()) {
                    DeadLetter letter = letters.nextValue();
                    if (seen.add(identity(letter))) {
                        action.accept(letter);
                    }
                }
            }
        }
    }

    public static long count(Path folder) throws IOException {
        long[] count = {0};
        forEach(folder, letter -> count[0]++);
        return count[0];
    }

    private static List<Path> files(Path folder) throws IOException {
        if (!folder.getFileSystem().exists(folder)) {
            return List.of();
        }
        return Arrays.stream(folder.getFileSystem().listStatus(folder))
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
