package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.h2.tools.RunScript;

/** A sample shop of a test's own, at the place that it has in a checkout. */
record SampleShop(Path checkout) {
    /** Runs the script {@code create} or {@code change}, as bin/sample-shop does. */
    void run(String script) throws IOException, SQLException {
        Path file = Files.createDirectories(checkout.resolve("pipelines")).resolve("shop.db");
        RunScript.execute("jdbc:sqlite:" + file, "", "", "../pipelines/sample-shop/" + script + ".sql", UTF_8, false);
    }
}
