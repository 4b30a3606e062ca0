package dev.sluice.parquet;

import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import dev.sluice.type.Vector;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** One column of one row group. Each vector becomes a page: by dictionary while that pays, and plain from then on. */
final class ColumnChunk {
    private static final double MOSTLY_DISTINCT = 0.75;

    /** The name that Spark's own files use for a dictionary in a version 1 page, and so all readers know. */
    @SuppressWarnings("deprecation")
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    private final ColumnDescriptor column;
    private final PrimitiveType type;
    private final ChunkCompressor compressor = new ChunkCompressor();
    private final ColumnChunkPageWriteStore store;
    private final PageWriter pages;
    private final PageBuffer buffer;
    private Dictionary dictionary;
    private int[] ids = new int[0];
    private boolean indexing;
    private boolean indexed;

    ColumnChunk(Field field, PageBuffer buffer) {
        // A store for each column, since a store has one codec.
        MessageType schema = ParquetSchemas.of(List.of(field));
        this.store = new ColumnChunkPageWriteStore(
                compressor, schema, new HeapByteBufferAllocator(), ParquetFile.BOUND_BYTES, true);
        this.column = schema.getColumns().get(0);
        this.type = column.getPrimitiveType();
        this.pages = store.getPageWriter(column);
        this.buffer = buffer;
        this.dictionary = new Dictionary(field.type().scalar());
        this.indexing = field.type().scalar().kind() != DeltaType.Kind.BOOLEAN;
    }

    void write(Vector vector, int rows) throws IOException {
        if (column.getMaxRepetitionLevel() > 0) {
            buffer.putLevels(vector.repetitions(), vector.entries(), column.getMaxRepetitionLevel());
        }
        buffer.putLevels(vector.definitions(), vector.entries(), column.getMaxDefinitionLevel());
        boolean byDictionary = index(vector);
        if (byDictionary) {
            compressor.compressAnyway();
            buffer.putIds(ids, vector.values(), dictionary.distinct().values());
        } else {
            buffer.putPlain(vector, type.getPrimitiveTypeName());
        }
        // A small dictionary's bounds hold the page's, and are far quicker to find than those of its texts.
        boolean fewTexts = byDictionary
                && vector.type().scalar().isBytes()
                && dictionary.distinct().values() < vector.values();
        Statistics<?> statistics = PageBounds.of(fewTexts ? dictionary.distinct() : vector, type);
        statistics.setNumNulls(vector.entries() - vector.values());
        pages.writePage(
                buffer.take(),
                vector.entries(),
                rows,
                statistics,
                Encoding.RLE,
                Encoding.RLE,
                byDictionary ? DICTIONARY : Encoding.PLAIN);
    }

    /** A page of NULLs is indexed too: Spark fails on an array column whose plain page comes before an indexed one. */
    private boolean index(Vector vector) {
        if (!indexing) {
            return false;
        }
        if (ids.length < vector.values()) {
            ids = new int[vector.values()];
        }
        boolean isFirstWithValues = dictionary.distinct().values() == 0 && vector.values() > 0;
        indexing = dictionary.index(vector, ids)
                && (!isFirstWithValues || dictionary.distinct().values() < MOSTLY_DISTINCT * vector.values());
        if (!indexing && isFirstWithValues) {
            dictionary = new Dictionary(vector.type().scalar());
        }
        indexed |= indexing;
        return indexing;
    }

    void finish(ParquetFileWriter file) throws IOException {
        if (indexed) {
            buffer.putPlain(dictionary.distinct(), type.getPrimitiveTypeName());
            pages.writeDictionaryPage(
                    new DictionaryPage(buffer.take(), dictionary.distinct().values(), DICTIONARY));
        }
        store.flushToFileWriter(file);
        store.close();
    }

    long bytes() {
        return pages.getMemSize()
                + dictionary.distinct().size()
                + (long) Long.BYTES * dictionary.distinct().values();
    }
}
