package dev.lockstep.job.ledger;

import dev.lockstep.config.WorkDir;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.core.fs.local.LocalFileSystem;

/** An operating system lock on a local work-dir. Unlike a {@link Pulse}, it ends the moment its process is killed. */
final class WorkDirLock {
    /** Closing any channel to a file drops the process's lock on it, so this process must not open one twice. */
    private static final Set<Path> HELD = new HashSet<>();

    private WorkDirLock() {}

    static boolean isAvailableFor(WorkDir workDir) throws IOException {
        return workDir.root().getFileSystem() instanceof LocalFileSystem;
    }

    /** Empty when another has the lock. */
    static synchronized Optional<Closeable> tryAcquire(WorkDir workDir) throws IOException {
        Path folder = new File(workDir.state().getPath()).toPath();
        Path file = Files.createDirectories(folder).toRealPath().resolve("lock");
        if (HELD.contains(file)) {
            return Optional.empty();
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            return Optional.empty();
        }
        HELD.add(file);
        return Optional.of(() -> release(file, channel));
    }

    static boolean isHeld(WorkDir workDir) throws IOException {
        Optional<Closeable> lock = tryAcquire(workDir);
        if (lock.isPresent()) {
            lock.get().close();
        }
        return lock.isEmpty();
    }

    private static synchronized void release(Path file, FileChannel channel) throws IOException {
        channel.close();
        HELD.remove(file);
    }
}
