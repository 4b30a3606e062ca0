package dev.sluice.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Compresses the pages of one column chunk with Snappy, each in one call. Where the first page shows that little is
 * saved, as with UUIDs and hashes, the chunk is left as it is: such values are also the slowest to compress.
 */
final class ChunkCompressor implements BytesInputCompressor {
    private static final int ENOUGH_TO_JUDGE = 32 << 10;
    private static final double WORTHWHILE = 0.9;

    private byte[] compressed = new byte[0];
    private CompressionCodecName codec = CompressionCodecName.SNAPPY;
    private boolean settled;

    /** For a chunk whose first page says nothing of the rest. */
    void compressAnyway() {
        settled = true;
    }

    @Override
    @SuppressWarnings("deprecation") // The one way to get at a page's array without a copy.
    public BytesInput compress(BytesInput page) throws IOException {
        if (codec == CompressionCodecName.UNCOMPRESSED) {
            return page;
        }
        ByteBuffer input = page.toByteBuffer();
        int room = Snappy.maxCompressedLength(input.remaining());
        if (compressed.length < room) {
            compressed = new byte[room];
        }
        int length = Snappy.compress(
                input.array(), input.arrayOffset() + input.position(), input.remaining(), compressed, 0);
        if (!settled && page.size() >= ENOUGH_TO_JUDGE && length > WORTHWHILE * page.size()) {
            codec = CompressionCodecName.UNCOMPRESSED;
            return page;
        }
        settled = true;
        return BytesInput.from(compressed, 0, length);
    }

    @Override
    public CompressionCodecName getCodecName() {
        return codec;
    }

    @Override
    public void release() {}
}
