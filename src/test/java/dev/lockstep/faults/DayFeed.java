package dev.lockstep.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** Each delivery is a new day with the whole table. */
final class DayFeed implements Feed {
    private final Path folder;
    private final History history;
    private LocalDate day = LocalDate.of(2026, 1, 1);

    DayFeed(Path project, History history) throws IOException {
        this.folder = Files.createDirectories(project.resolve("days"));
        this.history = history;
    }

    @Override
    public String changes() {
        return "{snapshots: days}";
    }

    @Override
    public void deliver(List<Step> steps) throws IOException {
        day = day.plusDays(1);
        RowFiles.write(folder.resolve("dt=" + day), history.rows());
        Files.createFile(folder.resolve("dt=" + day + "/_SUCCESS"));
    }
}
