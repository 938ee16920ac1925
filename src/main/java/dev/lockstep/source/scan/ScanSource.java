package dev.lockstep.source.scan;

import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.scan.ScanSplit;
import java.util.List;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

/** A scan as the input of a BATCH job. */
public final class ScanSource {
    private ScanSource() {}

    /** Reads every split once. The name is shown in Flink's UI and finds the {@link ScanProgress}. */
    public static <T> SingleOutputStreamOperator<T> stream(
            StreamExecutionEnvironment environment,
            String name,
            List<ScanSplit> splits,
            ScanMapper<T> mapper,
            TypeInformation<T> type) {
        return environment
                .fromSource(
                        new BatchSource(List.copyOf(splits)),
                        WatermarkStrategy.noWatermarks(),
                        name,
                        new Scanned.Format().typeInformation())
                .flatMap(new Mapping<>(name, mapper), type)
                .name(name + " rows");
    }

    private static final class Mapping<T> extends RichFlatMapFunction<Scanned, T> {
        private static final long serialVersionUID = 1L;

        private final String name;
        private final ScanMapper<T> mapper;
        private final LongCounter rows = new LongCounter();
        private final LongCounter weight = new LongCounter();

        Mapping(String name, ScanMapper<T> mapper) {
            this.name = name;
            this.mapper = mapper;
        }

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator(ScanProgress.rowsAccumulator(name), rows);
            getRuntimeContext().addAccumulator(ScanProgress.weightAccumulator(name), weight);
        }

        @Override
        public void flatMap(Scanned scanned, Collector<T> out) {
            weight.add(scanned.weight());
            Row row = scanned.row();
            DeadLetter letter = scanned.letter();
            if (row != null) {
                rows.add(1L);
                mapper.row(row, out);
            } else if (letter != null) {
                rows.add(1L);
                mapper.badRow(letter, out);
            }
        }
    }
}
