-- The job that one would write without Lockstep. A blank line ends each statement.
SET 'parallelism.default' = '${width}';
SET 'pipeline.object-reuse' = 'true';
SET 'state.backend.type' = 'rocksdb';
SET 'state.backend.rocksdb.compression.per.level' = 'LZ4_COMPRESSION';
SET 'state.backend.rocksdb.use-bloom-filter' = 'true';
SET 'execution.checkpointing.interval' = '10 s';
SET 'execution.checkpointing.incremental' = 'true';
SET 'execution.checkpointing.dir' = '${folder}/checkpoints';
SET 'execution.checkpointing.externalized-checkpoint-retention' = 'RETAIN_ON_CANCELLATION';
SET 'restart-strategy.type' = 'none';
SET 'table.exec.source.cdc-events-duplicate' = 'true';
SET 'table.exec.sink.upsert-materialize' = 'NONE';
SET 'table.exec.mini-batch.enabled' = '${miniBatch}';
SET 'table.exec.mini-batch.allow-latency' = '1 s';
SET 'table.exec.mini-batch.size' = '5000';
SET 'taskmanager.memory.managed.size' = '512m';
SET 'taskmanager.memory.network.min' = '256m';
SET 'taskmanager.memory.network.max' = '256m';
SET 'rest.address' = '127.0.0.1';
SET 'rest.bind-address' = '127.0.0.1';
SET 'jobmanager.bind-host' = '127.0.0.1';
SET 'taskmanager.bind-host' = '127.0.0.1';
CREATE TABLE changes (${columns}, PRIMARY KEY (`${key}`) NOT ENFORCED) WITH (
  'connector' = 'kafka',
  'topic' = '${topic}',
  'properties.bootstrap.servers' = '${kafka}',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'specific-offsets',
  'scan.bounded.specific-offsets' = '${endOffsets}',
  'format' = 'debezium-json'
);

CREATE TABLE documents (${fields}, PRIMARY KEY (`${keyField}`) NOT ENFORCED) WITH (
  'connector' = 'elasticsearch-7',
  'hosts' = '${elasticsearch}',
  'index' = '${index}',
  'sink.bulk-flush.max-actions' = '5000',
  'sink.bulk-flush.max-size' = '8mb',
  'sink.bulk-flush.interval' = '${flushInterval}'
);

CREATE CATALOG lake WITH ('type' = 'paimon', 'warehouse' = '${folder}/lake');

-- So many commits are never reached, which leaves one full compaction, at the end of the input.
CREATE TABLE lake.`default`.`copy` (${columns}, PRIMARY KEY (`${key}`) NOT ENFORCED) WITH (
  'bucket' = '${width}',
  'full-compaction.delta-commits' = '1000000'
);

EXECUTE STATEMENT SET BEGIN
  INSERT INTO lake.`default`.`copy` SELECT * FROM changes WHERE ${filter};
  INSERT INTO documents SELECT *, ${constants} FROM changes WHERE ${filter};
END;

