package dev.sluice.parquet;

import dev.sluice.type.Batch;
import dev.sluice.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopOutputFile;

/** One Parquet file that is being written. */
final class ParquetFile {
    private static final long ROW_GROUP_BYTES = 32 << 20;
    /** Readers unpack thousands of a row group's rows at once, however long they are and however well they compress. */
    private static final long ROW_GROUP_UNPACKED_BYTES = 64 << 20;

    static final int BOUND_BYTES = 128;

    /** Without this Spark takes the file for an old writer's, and refuses dates before 1582. */
    private static final Map<String, String> FOOTER = Map.of("org.apache.spark.version", "4.0.0");

    private final List<Field> fields;
    private final ParquetFileWriter writer;
    private final PageBuffer buffer = new PageBuffer();
    private final List<ColumnChunk> chunks = new ArrayList<>();
    private long rowsInGroup;
    private long unpackedInGroup;

    ParquetFile(Path path, Configuration hadoop, List<Field> fields) throws IOException {
        this.fields = fields;

        this.writer = new ParquetFileWriter(
                HadoopOutputFile.fromPath(path, hadoop),
                ParquetSchemas.of(fields),
                ParquetFileWriter.Mode.CREATE,
                ROW_GROUP_BYTES,
                0,
                BOUND_BYTES,
                BOUND_BYTES,
                true);
        writer.start();
        beginRowGroup();
    }

    private void beginRowGroup() {
        chunks.clear();
        fields.forEach(field -> chunks.add(new ColumnChunk(field, buffer)));
        rowsInGroup = 0;
        unpackedInGroup = 0;
    }

    void write(Batch batch) throws IOException {
        long bytes = 0;
        for (int i = 0; i < chunks.size(); i++) {
            chunks.get(i).write(batch.vector(i), batch.rows());
            bytes += chunks.get(i).bytes();
            unpackedInGroup += batch.vector(i).size();
        }
        rowsInGroup += batch.rows();
        if (bytes > ROW_GROUP_BYTES || unpackedInGroup > ROW_GROUP_UNPACKED_BYTES) {
            endRowGroup();
            beginRowGroup();
        }
    }

    private void endRowGroup() throws IOException {
        writer.startBlock(rowsInGroup);
        for (ColumnChunk chunk : chunks) {
            chunk.finish(writer);
        }
        writer.endBlock();
    }

    long bytesWritten() throws IOException {
        return writer.getPos();
    }

    /** Ends the file, and returns its row groups. */
    List<BlockMetaData> finish() throws IOException {
        if (rowsInGroup > 0) {
            endRowGroup();
        }
        writer.end(FOOTER);
        return writer.getFooter().getBlocks();
    }

    void abort() throws IOException {
        writer.abort();
        writer.close();
    }
}
