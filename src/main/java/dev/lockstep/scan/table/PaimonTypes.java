package dev.lockstep.scan.table;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.UsageException;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypes;

/** Column types as Paimon's and back. */
public final class PaimonTypes {
    /** Paimon's own time has only milliseconds. This comment marks a bigint that stands in for it. */
    private static final String TIME = "time of day in microseconds";

    private PaimonTypes() {}

    public static DataField field(int id, Column column) {
        ColumnType type = column.type();
        DataType stored = switch (type.kind()) {
            case STRING -> DataTypes.STRING();
            case BOOLEAN -> DataTypes.BOOLEAN();
            case INT -> DataTypes.INT();
            case BIGINT, TIME -> DataTypes.BIGINT();
            case FLOAT -> DataTypes.FLOAT();
            case DOUBLE -> DataTypes.DOUBLE();
            case DECIMAL -> DataTypes.DECIMAL(type.precision(), type.scale());
            case DATE -> DataTypes.DATE();
            case TIMESTAMP -> DataTypes.TIMESTAMP(type.precision());
            case TIMESTAMPTZ -> DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(type.precision());
            case BYTES -> DataTypes.BYTES();
        };
        return new DataField(id, column.name(), stored, type.kind() == Kind.TIME ? TIME : null);
    }

    /** The reverse of {@link #field}. */
    public static Column column(DataField field) {
        DataType stored = field.type();
        ColumnType type = switch (stored.getTypeRoot()) {
            case CHAR, VARCHAR -> ColumnType.STRING;
            case BOOLEAN -> ColumnType.of(Kind.BOOLEAN);
            case INTEGER -> ColumnType.of(Kind.INT);
            case BIGINT -> ColumnType.of(TIME.equals(field.description()) ? Kind.TIME : Kind.BIGINT);
            case FLOAT -> ColumnType.of(Kind.FLOAT);
            case DOUBLE -> ColumnType.of(Kind.DOUBLE);
            case DECIMAL ->
                new ColumnType(Kind.DECIMAL, DataTypeChecks.getPrecision(stored), DataTypeChecks.getScale(stored));
            case DATE -> ColumnType.of(Kind.DATE);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> new ColumnType(Kind.TIMESTAMP, DataTypeChecks.getPrecision(stored), 0);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                new ColumnType(Kind.TIMESTAMPTZ, DataTypeChecks.getPrecision(stored), 0);
            case BINARY, VARBINARY -> ColumnType.of(Kind.BYTES);
            default ->
                throw new UsageException("column " + field.name() + " is a " + stored + ", which Lockstep cannot read");
        };
        return new Column(field.name(), type);
    }
}
