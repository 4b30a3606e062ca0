package dev.sluice.production;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.google.common.io.Resources;
import dev.sluice.testing.Daemon;
import dev.sluice.testing.Programs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A real S3 server on loopback: Ceph's gateway, from the system's packages. */
final class ObjectStore implements AutoCloseable {
    static final String SECRET_KEY = "secret-of-a-throwaway-store";
    private static final String ACCESS_KEY = "sluice";

    private final Path folder;
    private final int port = Daemon.freePort();
    private final int tlsPort = Daemon.freePort();
    private final Deque<Daemon> daemons = new ArrayDeque<>();
    private final S3Client client = S3Client.builder()
            .endpointOverride(URI.create(endpoint(port)))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
            .httpClientBuilder(ApacheHttpClient.builder())
            .build();

    ObjectStore(Path folder) throws IOException {
        this.folder = folder;
        String id = UUID.randomUUID().toString();
        String monitorPort = Integer.toString(Daemon.freePort());
        Files.writeString(
                folder.resolve("ceph.conf"),
                Resources.toString(Resources.getResource(ObjectStore.class, "ceph.conf"), UTF_8)
                        .replace("{id}", id)
                        .replace("{folder}", folder.toString())
                        .replace("{monitorPort}", monitorPort)
                        .replace("{s3Port}", Integer.toString(port))
                        .replace("{tlsPort}", Integer.toString(tlsPort)));
        makeCertificate();
        Files.createDirectory(folder.resolve("osd"));

        Programs.run(ceph("monmaptool --create --fsid " + id + " --addv a [v2:127.0.0.1:" + monitorPort + "] monmap"));
        Programs.run(ceph("ceph-mon -i a --mkfs --monmap monmap"));
        start("ceph-mon -i a -d");
        Programs.run(ceph("ceph --connect-timeout 120 osd new " + id));
        Programs.run(ceph("ceph-osd -i 0 --mkfs --osd-uuid " + id));
        start("ceph-osd -i 0 -d");
        Programs.run(ceph("radosgw-admin user create --uid sluice --display-name sluice --access-key " + ACCESS_KEY
                + " --secret-key " + SECRET_KEY));
        start("radosgw -d").awaitReady(() -> client.listBuckets().buckets().isEmpty());
    }

    private void makeCertificate() throws IOException {
        for (String command : List.of(
                "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=store -addext subjectAltName=IP:127.0.0.1 -keyout tls.pem -out certificate.pem",
                "keytool -importcert -noprompt -file certificate.pem -keystore trusted -storetype JKS -storepass throwaway")) {
            Programs.run(new ProcessBuilder(command.split(" ")).directory(folder.toFile()));
        }
        Files.write(
                folder.resolve("tls.pem"),
                Files.readAllBytes(folder.resolve("certificate.pem")),
                StandardOpenOption.APPEND);
    }

    /** Makes a JVM trust this store's certificate. */
    String javaOptions() {
        return "-Djavax.net.ssl.trustStore=" + folder.resolve("trusted");
    }

    private ProcessBuilder ceph(String commandLine) {
        String[] command = commandLine.split(" ");
        command[0] = Programs.find(command[0], "ceph-mon ceph-osd radosgw").toString();
        ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
        process.environment().put("CEPH_CONF", folder.resolve("ceph.conf").toString());
        return process;
    }

    private Daemon start(String commandLine) throws IOException {
        daemons.push(
                new Daemon(ceph(commandLine), "KILL", folder.resolve(commandLine.split(" ")[0] + ".log")));
        return daemons.getFirst();
    }

    int port() {
        return port;
    }

    /** A bucket that takes unsigned requests too, so that a test's proxy may alter them. */
    String newBucket() {
        String bucket = "lake-" + UUID.randomUUID();
        client.createBucket(request -> request.bucket(bucket));
        client.putBucketPolicy(request -> request.bucket(bucket).policy("""
        {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": "*", "Action": "s3:*",
          "Resource": ["arn:aws:s3:::%s", "arn:aws:s3:::%1$s/*"]}]}""".formatted(bucket)));
        return bucket;
    }

    List<String> keys(String bucket) {
        return client.listObjectsV2(request -> request.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    /** Hadoop's settings for signed requests. They use TLS: over plain HTTP, Ceph 16 refuses a signed PUT of no bytes. */
    Map<String, String> signed() {
        return settings("https://" + Daemon.LOOPBACK + ":" + tlsPort, "SimpleAWSCredentialsProvider");
    }

    /** Hadoop's settings for plain HTTP, which need no {@link #javaOptions}. */
    Map<String, String> unsigned() {
        return unsigned(port);
    }

    static Map<String, String> unsigned(int port) {
        return settings(endpoint(port), "AnonymousAWSCredentialsProvider");
    }

    static Map<String, String> forSpark(Map<String, String> hadoop) {
        return hadoop.entrySet().stream()
                .collect(toMap(entry -> "spark.hadoop." + entry.getKey(), Map.Entry::getValue));
    }

    private static Map<String, String> settings(String endpoint, String credentials) {
        return Map.of(
                "fs.s3a.endpoint",
                endpoint,
                "fs.s3a.endpoint.region",
                "us-east-1",
                "fs.s3a.path.style.access",
                "true",
                "fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a." + credentials,
                "fs.s3a.access.key",
                ACCESS_KEY,
                "fs.s3a.secret.key",
                SECRET_KEY);
    }

    private static String endpoint(int port) {
        return "http://" + Daemon.LOOPBACK + ":" + port;
    }

    @Override
    public void close() throws IOException {
        client.close();
        for (Daemon daemon : daemons) {
            daemon.close();
        }
    }
}
