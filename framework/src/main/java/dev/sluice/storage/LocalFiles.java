package dev.sluice.storage;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local file system, less the {@code chmod} and {@code ls} processes that Hadoop starts for each file. */
public final class LocalFiles extends LocalFileSystem {
    public LocalFiles() {
        super(new Raw());
        // Parquet pages and deletion vectors carry their own checksums, which cost a fraction of Hadoop's .crc files.
        setWriteChecksum(false);
    }

    private static final class Raw extends RawLocalFileSystem {
        /** The umask decides, as for any other program's files. */
        @Override
        public void setPermission(Path path, FsPermission permission) {}

        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            File file = pathToFile(path);
            if (!file.exists()) {
                throw new FileNotFoundException("File " + path + " does not exist");
            }
            return new FileStatus(
                    file.length(),
                    file.isDirectory(),
                    1,
                    getDefaultBlockSize(path),
                    file.lastModified(),
                    makeQualified(new Path(file.getPath())));
        }
    }
}
