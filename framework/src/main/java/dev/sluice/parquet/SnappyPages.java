package dev.sluice.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Compresses a page in one call, without the streams and copies of Hadoop's codecs. */
final class SnappyPages implements BytesInputCompressor {
    private byte[] compressed = new byte[0];

    @Override
    @SuppressWarnings("deprecation") // The one way to get at a page's array without a copy.
    public BytesInput compress(BytesInput page) throws IOException {
        ByteBuffer input = page.toByteBuffer();
        int room = Snappy.maxCompressedLength(input.remaining());
        if (compressed.length < room) {
            compressed = new byte[room];
        }
        int length = Snappy.compress(
                input.array(), input.arrayOffset() + input.position(), input.remaining(), compressed, 0);
        return BytesInput.from(compressed, 0, length);
    }

    @Override
    public CompressionCodecName getCodecName() {
        return CompressionCodecName.SNAPPY;
    }

    @Override
    public void release() {}
}
