package dev.sluice.delta;

import dev.sluice.delta.DataFile.DeletionVector;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.delta.deletionvectors.RoaringBitmapArray;
import org.apache.spark.sql.delta.deletionvectors.RoaringBitmapArrayFormat;
import org.apache.spark.sql.delta.storage.dv.DeletionVectorStore$;
import org.apache.spark.sql.delta.storage.dv.DeletionVectorStoreUtils;
import org.apache.spark.sql.delta.util.PathWithFileSystem;
import org.roaringbitmap.RoaringBitmap;

/** Reads and writes the lists of a file's deleted rows. */
public final class DeletionVectors {
    private DeletionVectors() {}

    public static RoaringBitmap read(DeltaTable table, DataFile file) {
        RoaringBitmap rows = new RoaringBitmap();
        DeletionVector deleted = file.deleted();
        if (deleted != null) {
            for (long row : DeletionVectorUtils.loadNewDvAndBitmap(
                            table.engine(), table.root().toString(), toKernel(deleted))
                    ._2
                    .toArray()) {
                rows.add(Math.toIntExact(row));
            }
        }
        return rows;
    }

    /** Stores, in one new file, all the deleted rows of each data file. Returns what each data file becomes. */
    public static Map<DataFile, DataFile> write(DeltaTable table, Map<DataFile, RoaringBitmap> deleted) {
        if (deleted.isEmpty()) {
            return Map.of();
        }
        UUID id = UUID.randomUUID();
        Configuration hadoop = table.storage().hadoop();
        Path path = new Path(table.root(), "deletion_vector_" + id + ".bin");
        Map<DataFile, DataFile> trimmed = new LinkedHashMap<>();
        try (DeletionVectorStoreUtils.Writer writer = DeletionVectorStore$.MODULE$
                .createInstance(hadoop)
                .createWriter(PathWithFileSystem.withConf(path, hadoop))) {
            deleted.forEach((file, rows) -> {
                RoaringBitmapArray bitmap = new RoaringBitmapArray();
                rows.stream().forEach(bitmap::add);
                bitmap.runOptimize();
                DeletionVectorStoreUtils.DVRangeDescriptor range =
                        writer.write(bitmap.serializeAsByteArray(RoaringBitmapArrayFormat.Portable()));
                trimmed.put(
                        file,
                        file.without(new DeletionVector(
                                DeletionVectorDescriptor.UUID_DV_MARKER,
                                Base85Codec.encodeUUID(id),
                                range.offset(),
                                range.length(),
                                rows.getLongCardinality())));
            });
        }
        return trimmed;
    }

    static DeletionVector fromKernel(DeletionVectorDescriptor kernel) {
        return new DeletionVector(
                kernel.getStorageType(),
                kernel.getPathOrInlineDv(),
                kernel.getOffset().orElse(null),
                kernel.getSizeInBytes(),
                kernel.getCardinality());
    }

    static DeletionVectorDescriptor toKernel(DeletionVector vector) {
        return new DeletionVectorDescriptor(
                vector.storageType(),
                vector.location(),
                Optional.ofNullable(vector.offset()),
                vector.bytes(),
                vector.rows());
    }
}
