package dev.sluice.testing;

import static java.util.stream.Collectors.joining;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.mariadb.MariaDBContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** Database servers in Docker. Testcontainers removes them when the JVM ends. */
public final class Containers {
    private static final String POSTGRES_IMAGE = "postgres:17";
    private static final String MARIADB_IMAGE = "mariadb:11.4";
    private static final String PRIMARY_HOST = "primary";

    private Containers() {}

    /** Looks for a socket first, as Testcontainers takes seconds to give up. */
    public static boolean dockerAnswers() {
        String home = System.getProperty("user.home");
        boolean installed = System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                "/var/run/docker.sock",
                                home + "/.docker/run/docker.sock",
                                System.getenv("XDG_RUNTIME_DIR") + "/docker.sock")
                        .anyMatch(socket -> Files.exists(Path.of(socket)));
        return installed && DockerClientFactory.instance().isDockerAvailable();
    }

    /** For {@code withCreateContainerCmdModifier}: Docker would publish the ports on every interface. */
    public static void bindToLoopback(CreateContainerCmd command) {
        command.getHostConfig()
                .withPublishAllPorts(false)
                .withPortBindings(Stream.of(command.getExposedPorts())
                        .map(port -> new PortBinding(Ports.Binding.bindIp(Daemon.LOOPBACK), port))
                        .toList());
    }

    static RunningServer postgres(List<String> settings) {
        return start(
                RunningServer.Kind.POSTGRES,
                new PostgreSQLContainer(POSTGRES_IMAGE)
                        .withUsername("postgres")
                        .withPassword(RunningServer.OWNER_PASSWORD)
                        .withNetwork(Network.SHARED)
                        .withNetworkAliases(PRIMARY_HOST)
                        .withCopyToContainer(
                                Transferable.of(
                                        "echo 'host replication all all scram-sha-256' >> \"$PGDATA/pg_hba.conf\""),
                                "/docker-entrypoint-initdb.d/replication.sh")
                        .withCommand("postgres " + flags(settings)));
    }

    static RunningServer postgresStandby(List<String> settings) {
        String script = "pg_basebackup -h %s -D /tmp/standby -R -c fast && exec postgres -D /tmp/standby %s"
                .formatted(PRIMARY_HOST, flags(settings));
        return start(
                RunningServer.Kind.POSTGRES,
                new GenericContainer<>(POSTGRES_IMAGE)
                        .withNetwork(Network.SHARED)
                        .withEnv("PGPASSWORD", RunningServer.OWNER_PASSWORD)
                        .withExposedPorts(PostgreSQLContainer.POSTGRESQL_PORT)
                        .withCreateContainerCmdModifier(command -> command.withUser("postgres"))
                        .withCommand("sh", "-c", script)
                        .waitingFor(Wait.forLogMessage(".*ready to accept read.only connections.*", 1)));
    }

    static RunningServer mariadb(List<String> settings) {
        return start(
                RunningServer.Kind.MARIADB,
                new MariaDBContainer(MARIADB_IMAGE)
                        .withUsername("root")
                        .withPassword(RunningServer.OWNER_PASSWORD)
                        .withEnv("TZ", RunningServer.TIME_ZONE)
                        .withCommand(flags(settings)));
    }

    private static String flags(List<String> settings) {
        return settings.stream().map(setting -> "--" + setting).collect(joining(" "));
    }

    private static RunningServer start(RunningServer.Kind kind, GenericContainer<?> container) {
        container.withCreateContainerCmdModifier(Containers::bindToLoopback).start();
        return new RunningServer(kind, container.getFirstMappedPort());
    }
}
