package dev.lockstep.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** The baseline's process: runs a script as Flink's SQL client would, on an embedded Flink. */
public final class SqlRunner {
    private static final Pattern SETTING = Pattern.compile("SET '(.+)' = '(.*)';\n");

    private SqlRunner() {}

    public static void main(String[] arguments) throws Exception {
        Matcher settings = SETTING.matcher(Files.readString(Path.of(arguments[0])));
        Configuration configuration = new Configuration();
        settings.results().forEach(setting -> configuration.setString(setting.group(1), setting.group(2)));
        TableEnvironment environment = TableEnvironment.create(configuration);
        for (String statement : List.of(settings.replaceAll("").split(";\n\n"))) {
            environment.executeSql(statement).await();
        }
        System.exit(0);
    }
}
