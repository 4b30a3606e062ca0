package dev.sluice.production;

import dev.sluice.testing.Daemon;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A standalone master and two workers of one core each, on loopback, with nothing but Spark's own jars. */
final class SparkCluster implements AutoCloseable {
    private final Path home;
    private final int port = Daemon.freePort();
    private final List<Daemon> daemons = new ArrayList<>();
    private final List<URI> pages = new ArrayList<>();

    SparkCluster(Path home) throws IOException {
        this.home = home;
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (Path jar : Checkout.sparkJars()) {
            Files.copy(jar, jars.resolve(jar.getFileName()));
        }
        start("master", "org.apache.spark.deploy.master.Master", "--port", Integer.toString(port));
        for (String worker : List.of("worker1", "worker2")) {
            String work = home.resolve("work").resolve(worker).toString();
            start(worker, "org.apache.spark.deploy.worker.Worker", "--cores", "1", "--memory", "1g", "-d", work, url());
        }
    }

    private void start(String name, String mainClass, String... arguments) throws IOException {
        int uiPort = Daemon.freePort();
        ProcessBuilder command = java(mainClass, "--host", Daemon.LOOPBACK, "--webui-port", Integer.toString(uiPort));
        command.command().addAll(List.of(arguments));
        Daemon daemon = new Daemon(command, "TERM", home.resolve(name + ".log"));
        daemons.add(daemon);
        URI page = URI.create("http://" + Daemon.LOOPBACK + ":" + uiPort + "/");
        daemon.awaitReady(() -> Pages.read(page).contains(url()));
        pages.add(page);
    }

    private ProcessBuilder java(String mainClass, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Checkout.HOME.resolve("bin/jvm.options"),
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home + "/jars/*",
                mainClass);
        command.command().addAll(List.of(arguments));
        command.environment().put("SPARK_HOME", home.toString());
        command.environment().put("SPARK_SCALA_VERSION", "2.13");
        command.environment().put("SPARK_PUBLIC_DNS", Daemon.LOOPBACK);
        return command;
    }

    String url() {
        return "spark://" + Daemon.LOOPBACK + ":" + port;
    }

    /** What the {@code spark-submit} script runs. */
    ProcessBuilder submit(String... arguments) {
        return java("org.apache.spark.deploy.SparkSubmit", arguments);
    }

    List<ProcessHandle> executors() {
        return daemons.stream()
                .flatMap(Daemon::processes)
                .filter(process -> process.info().arguments().stream()
                        .flatMap(Stream::of)
                        .anyMatch(argument -> argument.endsWith("CoarseGrainedExecutorBackend")))
                .toList();
    }

    /** The front pages of the master and the workers. */
    List<URI> pages() {
        return pages;
    }

    @Override
    public void close() throws IOException {
        for (int last = daemons.size() - 1; last >= 0; last--) {
            daemons.get(last).close();
        }
    }
}
