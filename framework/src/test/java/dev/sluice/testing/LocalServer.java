package dev.sluice.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A database server from the system's packages. Its folder may hold the data of an earlier start. */
public record LocalServer(RunningServer server, Daemon daemon) implements AutoCloseable {
    /** Settings are written {@code name=value}. */
    public static LocalServer postgres(Path folder, List<String> settings) throws IOException {
        if (isNew(folder)) {
            Files.writeString(folder.resolve("password"), RunningServer.OWNER_PASSWORD);
            Programs.run(postgresProgram(
                    folder,
                    "initdb",
                    List.of(
                            "--pgdata=data",
                            "--username=postgres",
                            "--pwfile=password",
                            "--auth=scram-sha-256",
                            "--encoding=UTF8",
                            "--no-locale",
                            "--no-sync")));
        }
        RunningServer server = new RunningServer(RunningServer.Kind.POSTGRES, Daemon.freePort());
        List<String> arguments = new ArrayList<>(List.of(
                "-D",
                "data",
                "--listen_addresses=" + Daemon.LOOPBACK,
                "--port=" + server.port(),
                "--unix_socket_directories="));
        settings.forEach(setting -> arguments.add("--" + setting));
        return start(server, postgresProgram(folder, "postgres", arguments), "INT", folder);
    }

    public static LocalServer postgresStandby(Path folder, RunningServer primary, List<String> settings)
            throws IOException {
        ProcessBuilder backup = postgresProgram(
                folder,
                "pg_basebackup",
                List.of(
                        "--pgdata=data",
                        "--host=" + Daemon.LOOPBACK,
                        "--port=" + primary.port(),
                        "--username=postgres",
                        "--write-recovery-conf",
                        "--checkpoint=fast",
                        "--no-sync"));
        backup.environment().put("PGPASSWORD", RunningServer.OWNER_PASSWORD);
        Programs.run(backup);
        return postgres(folder, settings);
    }

    /** Settings are written {@code name=value}. */
    public static LocalServer mariadb(Path folder, List<String> settings) throws IOException {
        if (isNew(folder)) {
            Programs.run(
                    mariadbProgram(folder, "mariadb-install-db", List.of("--skip-test-db", "--skip-name-resolve")));
        }
        Path init = Files.writeString(
                folder.resolve("init.sql"), """
                CREATE OR REPLACE USER root@'%s' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO root@'%1$s' WITH GRANT OPTION;
                """.formatted(Daemon.LOOPBACK, RunningServer.OWNER_PASSWORD));
        RunningServer server = new RunningServer(RunningServer.Kind.MARIADB, Daemon.freePort());
        List<String> arguments = new ArrayList<>(List.of(
                "--bind-address=" + Daemon.LOOPBACK,
                "--port=" + server.port(),
                "--socket=socket",
                "--skip-name-resolve",
                "--init-file=" + init));
        settings.forEach(setting -> arguments.add("--" + setting));
        return start(server, mariadbProgram(folder, "mariadbd", arguments), "TERM", folder);
    }

    private static boolean isNew(Path folder) throws IOException {
        return !Files.exists(Files.createDirectories(folder).resolve("data"));
    }

    private static LocalServer start(RunningServer server, ProcessBuilder command, String stopSignal, Path folder)
            throws IOException {
        Daemon daemon = new Daemon(command, stopSignal, folder.resolve("server.log"));
        daemon.awaitReady(server::answers);
        return new LocalServer(server, daemon);
    }

    private static ProcessBuilder postgresProgram(Path folder, String name, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (Programs.runAsRoot()) { // PostgreSQL refuses to run as root.
            Programs.run(new ProcessBuilder("chown", "-R", "nobody", folder.toString()));
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        Path programs = Programs.find("initdb", "postgresql", debianPostgresFolders())
                .toRealPath()
                .getParent();
        command.add(programs.resolve(name).toString());
        command.addAll(arguments);
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    /** Debian keeps the server's programs off the PATH, in a folder for each version. */
    private static Path[] debianPostgresFolders() throws IOException {
        Path versions = Path.of("/usr/lib/postgresql");
        if (!Files.isDirectory(versions)) {
            return new Path[0];
        }
        try (Stream<Path> folders = Files.list(versions)) {
            return folders.sorted(Comparator.reverseOrder())
                    .map(version -> version.resolve("bin"))
                    .toArray(Path[]::new);
        }
    }

    private static ProcessBuilder mariadbProgram(Path folder, String name, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Programs.find(name, "mariadb-server", Path.of("/usr/sbin")).toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data")));
        if (Programs.runAsRoot()) {
            command.add("--user=root");
        }
        command.addAll(arguments);
        ProcessBuilder program = new ProcessBuilder(command).directory(folder.toFile());
        program.environment().put("TZ", RunningServer.TIME_ZONE);
        return program;
    }

    @Override
    public void close() throws IOException {
        daemon.close();
    }
}
