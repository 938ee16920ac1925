package dev.lockstep.verify.pipeline;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** A set of any size in a temporary folder. It costs nothing while it is empty. */
final class DiskSet implements Closeable {
    private static final byte[] PRESENT = {};

    private @Nullable Store store;

    private record Store(Path folder, RocksDB database, WriteOptions unlogged) {}

    void add(byte[] member) throws IOException {
        try {
            if (store == null) {
                Path folder = Files.createTempDirectory("lockstep-keys-");
                RocksDB.loadLibrary();
                store = new Store(folder, RocksDB.open(folder.toString()), new WriteOptions());
                store.unlogged().setDisableWAL(true);
            }
            store.database().put(store.unlogged(), member, PRESENT);
        } catch (RocksDBException e) {
            throw new IOException(e);
        }
    }

    boolean contains(byte[] member) throws IOException {
        try {
            return store != null && store.database().get(member) != null;
        } catch (RocksDBException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (store != null) {
            store.database().close();
            store.unlogged().close();
            FileUtils.deleteDirectory(store.folder().toFile());
        }
    }
}
