package dev.lockstep.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;

/** DuckDB, as an independent reader and writer of Parquet. Each call has a fresh database in memory. */
public final class Duck {
    private Duck() {}

    /** The rows of a query, each by column name and in column order. */
    public static List<Map<String, Object>> query(String sql) {
        List<Map<String, Object>> rows = new ArrayList<>();
        forEach(sql, rows::add);
        return rows;
    }

    /** Runs statements that give no rows, such as COPY. */
    public static void execute(String sql) {
        forEach(sql, row -> {});
    }

    public static void forEach(String sql, Consumer<Map<String, Object>> action) {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "autoinstall_known_extensions", "false",
                "autoload_known_extensions", "false",
                "jdbc_stream_results", "true"));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                read(statement.getResultSet(), action);
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(sql, failure);
        }
    }

    /** The Parquet files of a folder, to follow FROM. */
    public static String parquet(Path folder) {
        return "read_parquet(" + literal(folder + "/*.parquet") + ", hive_partitioning = false)";
    }

    public static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    private static void read(ResultSet result, Consumer<Map<String, Object>> action) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
            Map<String, Object> row = new LinkedHashMap<>();
            for (int column = 1; column <= columns; column++) {
                row.put(result.getMetaData().getColumnLabel(column), result.getObject(column));
            }
            action.accept(row);
        }
    }
}
