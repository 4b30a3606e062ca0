package dev.sluice.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.KernelReader;
import dev.sluice.testing.Printed;
import dev.sluice.testing.RandomValues;
import dev.sluice.type.DeltaType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.collection.Seq;

/** Sluice encodes pages itself, so its files are read back by parquet-java (under Delta Kernel) and by Spark's own decoder. */
class EncodingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void everyTypeReadsBackInPagesOfAnyShape(long seed) throws IOException {
        RandomValues values = new RandomValues(new Random(seed));
        List<DeltaType> types = Stream.concat(
                        WrittenTable.SCALARS.stream(),
                        WrittenTable.SCALARS.stream().map(DeltaType::arrayOf))
                .toList();
        List<Iterator<@Nullable Object>> columns =
                types.stream().map(type -> runs(values, type)).toList();
        WrittenTable table = new WrittenTable(folder, types);
        for (int page = 1; page <= 60; page++) {
            for (int rows = 1 + values.random().nextInt(1 << values.random().nextInt(11)); rows > 0; rows--) {
                table.add(columns.stream().map(Iterator::next));
            }
            if (page % 6 == 0) {
                table.endFile();
            } else {
                table.endPage();
            }
        }
        table.commit();
        assertReadsBack(table);
    }

    /** Stretches of NULLs, of one value, of a few values, and of any. */
    private static Iterator<@Nullable Object> runs(RandomValues values, DeltaType type) {
        Random random = values.random();
        List<@Nullable Object> few = Stream.concat(
                        Stream.of((Object) null),
                        Stream.generate(() -> values.of(type)).limit(40))
                .toList();
        return Stream.generate(() -> {
                    int length = 1 + random.nextInt(1 << random.nextInt(10));
                    Stream<@Nullable Object> run = switch (random.nextInt(4)) {
                        case 0 -> Stream.generate(() -> null);
                        case 1 -> Collections.nCopies(length, few.get(random.nextInt(few.size()))).stream();
                        case 2 -> Stream.generate(() -> few.get(random.nextInt(few.size())));
                        default -> Stream.generate(() -> values.of(type));
                    };
                    return run.limit(length).toList();
                })
                .flatMap(List::stream)
                .iterator();
    }

    @Test
    void aColumnMayBeginWithPagesOfNullsOrHaveNoOthers() throws IOException {
        DeltaType array = DeltaType.arrayOf(DeltaType.INTEGER);
        WrittenTable table = new WrittenTable(
                folder, List.of(array, array, array, DeltaType.STRING, DeltaType.decimal(38, 0), DeltaType.LONG));
        List<@Nullable Object> nulls = Collections.nCopies(900, null);
        for (int row = 0; row < 20; row++) {
            boolean late = row >= 10;
            table.add(Stream.of(
                    late ? Collections.nCopies(900, 7) : nulls,
                    late ? List.of(row) : nulls,
                    nulls,
                    late ? "text" + row : null,
                    null,
                    null));
            if (row % 5 == 4) {
                table.endPage();
            }
        }
        table.commit();
        assertReadsBack(table);
    }

    @Test
    void dictionariesOverflowAndRowGroupsEnd() throws IOException {
        RandomValues values = new RandomValues(new Random(3));
        WrittenTable table = new WrittenTable(
                folder, List.of(DeltaType.LONG, DeltaType.STRING, DeltaType.decimal(38, 0), DeltaType.BINARY));
        for (int row = 0; row < 100_000; row++) {
            // The first page repeats itself, so each column starts with a dictionary.
            long value = row < 17_000 ? row % 300 : row;
            table.add(Stream.of(
                    value,
                    "a text that fills a dictionary " + value,
                    BigDecimal.valueOf(-value),
                    values.bytes(row < 95_000 ? 1 : 8_000)));
        }
        try (ParquetFileReader file = ParquetFileReader.open(
                new LocalInputFile(folder.resolve(table.commit().get(0).path())))) {
            List<BlockMetaData> rowGroups = file.getRowGroups();
            assertThat(rowGroups).hasSizeGreaterThan(1);
            assertThat(rowGroups.get(0).getColumns().subList(1, 4))
                    .allMatch(chunk -> chunk.getEncodingStats().hasDictionaryEncodedPages()
                            && chunk.getEncodingStats().hasNonDictionaryEncodedPages());
        }
        assertReadsBack(table);
    }

    private void assertReadsBack(WrittenTable table) {
        assertSame(table, "parquet-java", KernelReader.printed(folder, table.names()).stream());
        assertSame(
                table,
                "Spark",
                table.inSpark().collectAsList().stream()
                        .map(row -> IntStream.range(0, row.size())
                                .mapToObj(i -> Printed.of(row.get(i) instanceof Seq<?> ? row.getList(i) : row.get(i)))
                                .toList()));
    }

    private static void assertSame(WrittenTable table, String reader, Stream<List<String>> read) {
        BitSet seen = new BitSet();
        read.forEach(row -> {
            int id = Integer.parseInt(row.get(0));
            List<String> written =
                    table.rows().get(id).stream().map(Printed::of).toList();
            // An assertion for each of so many rows would take most of the test's time.
            if (!row.equals(written)) {
                assertThat(row).as(reader).isEqualTo(written);
            }
            seen.flip(id);
        });
        assertThat(seen.cardinality()).as(reader).isEqualTo(table.rows().size());
    }
}
