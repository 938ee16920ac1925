package dev.lockstep.source.events;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** How far each file of a watched folder has been read, by its path in the folder. It is the source's only split. */
record FolderProgress(Map<String, FolderProgress.Mark> files) implements SourceSplit {
    /**
     * The last line taken from a file. Reading it again tells a file that grew from one that was replaced.
     *
     * @param number 0 before the first line
     */
    record Mark(long start, long number, long hash) {
        static final Mark BEGINNING = new Mark(0, 0, 0);
    }

    @Override
    public String splitId() {
        return "folder";
    }

    /** Version 1: a count, then each file's name and mark. */
    static final class Serializer implements SimpleVersionedSerializer<FolderProgress> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(FolderProgress progress) throws IOException {
            DataOutputSerializer out = new DataOutputSerializer(256);
            out.writeInt(progress.files().size());
            for (Map.Entry<String, Mark> file : progress.files().entrySet()) {
                out.writeUTF(file.getKey());
                out.writeLong(file.getValue().start());
                out.writeLong(file.getValue().number());
                out.writeLong(file.getValue().hash());
            }
            return out.getCopyOfBuffer();
        }

        @Override
        public FolderProgress deserialize(int version, byte[] bytes) throws IOException {
            if (version != getVersion()) {
                throw new IOException("the state has version " + version
                        + " of a folder's progress, and this release reads version " + getVersion());
            }
            DataInputDeserializer in = new DataInputDeserializer(bytes);
            Map<String, Mark> files = new HashMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                files.put(in.readUTF(), new Mark(in.readLong(), in.readLong(), in.readLong()));
            }
            return new FolderProgress(files);
        }
    }
}
