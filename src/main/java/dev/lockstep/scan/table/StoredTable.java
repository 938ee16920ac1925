package dev.lockstep.scan.table;

import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValue;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.deletionvectors.DeletionVector;
import org.apache.paimon.flink.FlinkFileIO;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFilePathFactory;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.mergetree.MergeSorter;
import org.apache.paimon.mergetree.MergeTreeReaders;
import org.apache.paimon.mergetree.SortedRun;
import org.apache.paimon.mergetree.compact.DeduplicateMergeFunction;
import org.apache.paimon.mergetree.compact.IntervalPartition;
import org.apache.paimon.mergetree.compact.ReducerMergeFunctionWrapper;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.PrimaryKeyTableUtils;
import org.apache.paimon.types.RowType;

/** A Paimon primary-key table with fixed buckets, under one version of its schema. All IO goes through Flink. */
public final class StoredTable {
    private final Path folder;
    private final FileStoreTable paimon;
    private final KeyValueFileStore store;
    private final Schema schema;
    private final RowType keyType;

    StoredTable(Path folder, TableSchema definition) {
        this.folder = folder;
        this.paimon = FileStoreTableFactory.create(fileIo(folder), paimonPath(folder), definition);
        this.schema = new Schema(
                definition.fields().stream().map(PaimonTypes::column).toList(),
                definition.primaryKeys().stream()
                        .map(definition.fieldNames()::indexOf)
                        .toList());
        this.keyType = new RowType(PrimaryKeyTableUtils.PrimaryKeyFieldsExtractor.EXTRACTOR.keyFields(definition));
        Comparator<InternalRow> order = new KeyOrder(
                keyType, IntStream.range(0, keyType.getFieldCount()).boxed().toList());
        this.store =
                new KeyValueFileStore(
                        paimon.fileIO(),
                        paimon.schemaManager(),
                        paimon.schema(),
                        false,
                        CoreOptions.fromMap(paimon.options()),
                        RowType.of(),
                        keyType,
                        keyType,
                        paimon.rowType(),
                        PrimaryKeyTableUtils.PrimaryKeyFieldsExtractor.EXTRACTOR,
                        DeduplicateMergeFunction.factory(),
                        folder.getName(),
                        CatalogEnvironment.empty()) {
                    @Override
                    public Comparator<InternalRow> newKeyComparator() {
                        return order;
                    }
                };
    }

    public static Optional<StoredTable> find(Path folder) {
        return schemas(folder).latest().map(definition -> new StoredTable(folder, definition));
    }

    public static StoredTable open(Path folder) {
        return find(folder)
                .orElseThrow(() -> new UsageException(
                        "there is no table in " + folder + " yet; 'lockstep run' or 'lockstep bootstrap' creates it"));
    }

    public static SchemaManager schemas(Path folder) {
        return new SchemaManager(fileIo(folder), paimonPath(folder));
    }

    public Path folder() {
        return folder;
    }

    public Schema schema() {
        return schema;
    }

    public FileStoreTable paimon() {
        return paimon;
    }

    public KeyValueFileStore store() {
        return store;
    }

    public RowType keyType() {
        return keyType;
    }

    public int buckets() {
        return paimon.schema().numBuckets();
    }

    /** Orders whole rows by their keys. */
    public Comparator<InternalRow> rowOrder() {
        return new KeyOrder(paimon.rowType(), schema.key());
    }

    public DataFilePathFactory paths(int bucket) {
        return store.pathFactory().createDataFilePathFactory(BinaryRow.EMPTY_ROW, bucket);
    }

    /** The files of the newest snapshot. */
    public TableFiles latest() {
        Snapshot snapshot = store.snapshotManager().latestSnapshot();
        if (snapshot == null) {
            return new TableFiles(0, Map.of());
        }
        return new TableFiles(
                snapshot.id(),
                store.newScan().withSnapshot(snapshot).plan().files().stream()
                        .collect(Collectors.groupingBy(
                                ManifestEntry::bucket,
                                TreeMap::new,
                                Collectors.mapping(ManifestEntry::file, Collectors.toList()))));
    }

    /** A bucket's files in groups whose key ranges do not overlap, in key order. */
    public List<List<DataFileMeta>> sections(List<DataFileMeta> files) {
        return runs(files).stream()
                .map(section ->
                        section.stream().flatMap(run -> run.files().stream()).toList())
                .toList();
    }

    /** The newest record of each key in these files, deletes included, in key order. */
    public RecordReaderIterator<KeyValue> merge(int bucket, List<DataFileMeta> files, RowType columns)
            throws IOException {
        return new RecordReaderIterator<>(MergeTreeReaders.readerForMergeTree(
                runs(files),
                store.newReaderFactoryBuilder()
                        .withReadValueType(columns)
                        .build(BinaryRow.EMPTY_ROW, bucket, DeletionVector.emptyFactory()),
                store.newKeyComparator(),
                null,
                new ReducerMergeFunctionWrapper(
                        DeduplicateMergeFunction.factory().create()),
                new MergeSorter(store.options(), keyType, columns, null)));
    }

    private List<List<SortedRun>> runs(List<DataFileMeta> files) {
        return new IntervalPartition(files, store.newKeyComparator()).partition();
    }

    public static org.apache.paimon.fs.Path paimonPath(Path path) {
        return new org.apache.paimon.fs.Path(path.toUri());
    }

    public static FileIO fileIo(Path path) {
        return new FlinkFileIO(paimonPath(path));
    }
}
