package dev.lockstep.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** A watched folder. Each delivery is a new file. */
final class FileFeed extends EventFeed {
    private final Path folder;
    private int highest = 5000;
    private int lowest = highest;

    FileFeed(Path project, Random random) throws IOException {
        super(random);
        this.folder = Files.createDirectories(project.resolve("events"));
    }

    @Override
    public String changes() {
        return "{files: events}";
    }

    @Override
    void send(List<Parcel> parcels) throws IOException {
        create(++highest, parcels);
    }

    @Override
    public void deliverAhead(List<Step> steps) throws IOException {
        create(--lowest, parcels(steps));
    }

    /** The last file by name. */
    Path last() {
        return file(highest);
    }

    String text(List<Step> steps) {
        return lines(parcels(steps));
    }

    private void create(int number, List<Parcel> parcels) throws IOException {
        Files.move(Files.writeString(folder.resolve("next.tmp"), lines(parcels)), file(number));
    }

    private Path file(int number) {
        return folder.resolve(number + ".jsonl");
    }

    private static String lines(List<Parcel> parcels) {
        return parcels.stream()
                .map(parcel ->
                        parcel.event() + "\n" + (parcel.deletedKey() == null ? "" : parcel.deletedKey() + "\tnull\n"))
                .collect(Collectors.joining());
    }
}
