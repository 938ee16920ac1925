package dev.lockstep.demo.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of the examples. A row is its values as text, and its first column is the key. */
public enum SampleTable {
    COURT("fin_operation", "court_bulletin", "court-bulletins/kafka.yaml"),
    SKU("app", "sku_description", "sku-descriptions/debezium.yaml");

    private final String database;
    private final String tableName;
    private final String example;

    SampleTable(String database, String tableName, String example) {
        this.database = database;
        this.tableName = tableName;
        this.example = example;
    }

    public String database() {
        return database;
    }

    public String tableName() {
        return tableName;
    }

    /** The pipeline file under {@code examples} that reads this table's events from Kafka. */
    public String example() {
        return example;
    }

    public List<String> columns() {
        return this == COURT ? CourtRows.COLUMNS : SkuRows.COLUMNS;
    }

    public boolean isBigint(int column) {
        return columns().get(column).equals("batchno");
    }

    /** The row of the n-th key after so many updates. */
    public List<@Nullable String> row(long seed, int key, int revision) {
        Chance chance = Chance.of(seed, key, revision);
        return this == COURT ? CourtRows.row(key, revision, chance) : SkuRows.row(key, revision, chance);
    }

    public boolean passesFilter(List<@Nullable String> row) {
        return this != COURT || CourtRows.isWanted(row);
    }
}
