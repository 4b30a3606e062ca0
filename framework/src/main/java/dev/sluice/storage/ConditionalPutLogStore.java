package dev.sluice.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.storage.HadoopFileSystemLogStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Commits on S3 by a PUT with {@code If-None-Match: *}, of which the store lets only one succeed. Delta's own S3 log
 * store keeps out only the writers of its own JVM.
 */
public final class ConditionalPutLogStore extends HadoopFileSystemLogStore {
    /** S3A's option for that header. A Hadoop that does not know it refuses to write. */
    private static final String IF_NONE_MATCH = "fs.option.create.conditional.overwrite";

    public ConditionalPutLogStore(Configuration hadoop) {
        super(hadoop);
    }

    @Override
    public void write(Path path, Iterator<String> lines, Boolean overwrite, Configuration hadoop) throws IOException {
        // Gathered first: were `lines` to fail halfway, closing the stream would publish half a commit.
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        lines.forEachRemaining(line -> buffer.writeBytes((line + "\n").getBytes(UTF_8)));
        byte[] content = buffer.toByteArray();

        FileSystem files = path.getFileSystem(hadoop);
        FSDataOutputStreamBuilder<?, ?> put = files.createFile(path).overwrite(true);
        if (!overwrite) {
            put.must(IF_NONE_MATCH, true);
        }
        try (OutputStream out = put.build()) {
            out.write(content);
        } catch (IOException refused) {
            if (overwrite || !files.exists(path)) {
                throw refused;
            }
            // When an answer is lost, the client's second try is refused on account of its first.
            if (!Arrays.equals(content, bytes(files, path))) {
                throw (IOException) new FileAlreadyExistsException(path.toString()).initCause(refused);
            }
        }
    }

    private static byte[] bytes(FileSystem files, Path path) throws IOException {
        try (InputStream in = files.open(path)) {
            return in.readAllBytes();
        }
    }

    @Override
    public Boolean isPartialWriteVisible(Path path, Configuration hadoop) {
        return false;
    }
}
