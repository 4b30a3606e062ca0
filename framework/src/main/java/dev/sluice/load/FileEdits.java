package dev.sluice.load;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeletionVectors;
import dev.sluice.delta.DeltaTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a change does to each of the table's files.
 *
 * @param dropped files of which no row stays
 * @param rewritten files whose remaining rows are written again
 * @param trimmed files that stay, with all the rows that are then deleted from each
 */
record FileEdits(List<DataFile> dropped, List<DataFile> rewritten, Map<DataFile, RoaringBitmap> trimmed) {
    /** A file that is mostly deleted rows is slow to read, and cheap to write again. */
    private static final double MOSTLY = 0.5;

    static FileEdits of(Holdings held, Change change, boolean rewritesAll) {
        if (change.clears()) {
            return new FileEdits(held.files(), List.of(), Map.of());
        }
        if (rewritesAll) {
            return new FileEdits(List.of(), held.files(), Map.of());
        }
        DeltaTable table = held.target().table();
        Positions removed = change.replaced().plus(change.deleted());
        FileEdits edits = new FileEdits(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
        for (DataFile file : held.filesOf(removed)) {
            RoaringBitmap deleted =
                    RoaringBitmap.or(DeletionVectors.read(table, file), removed.in(FileRows.id(table, file)));
            if (deleted.getLongCardinality() == file.storedRows()) {
                edits.dropped.add(file);
            } else if (held.next().hasDeletionVectors() && deleted.getLongCardinality() <= MOSTLY * file.storedRows()) {
                edits.trimmed.put(file, deleted);
            } else {
                edits.rewritten.add(file);
            }
        }
        return edits;
    }

    List<DataFile> removed() {
        return Stream.concat(dropped.stream(), rewritten.stream()).toList();
    }

    boolean isEmpty() {
        return dropped.isEmpty() && rewritten.isEmpty() && trimmed.isEmpty();
    }
}
