package dev.sluice.production;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Turns the test's S3 server into one that ignores {@code If-None-Match}, as older stores do. */
final class HeaderDroppingProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    HeaderDroppingProxy(int storePort) throws IOException {
        threads.execute(() -> accept(storePort));
    }

    int port() {
        return listener.getLocalPort();
    }

    private void accept(int storePort) {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket store = new Socket(InetAddress.getLoopbackAddress(), storePort);
                threads.execute(() -> pump(client, store));
                threads.execute(() -> pump(store, client));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private static void pump(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                String text = new String(buffer, 0, count, ISO_8859_1);
                to.getOutputStream()
                        .write(text.replace("If-None-Match:", "X-Was-Dropped:").getBytes(ISO_8859_1));
            }
        } catch (IOException closed) {
            // The pump of the other direction has ended.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
