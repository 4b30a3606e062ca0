package dev.sluice.report;

import static dev.sluice.report.Reports.NOW;
import static dev.sluice.report.Reports.failed;
import static dev.sluice.report.Reports.loaded;
import static dev.sluice.report.Reports.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusPageTest {
    private static final String MARKUP = "<img src=x>\"'&amp;{}";

    /** Leaves the page in the build folder, to be looked at. */
    @Test
    void aBrowserShowsSkewAndKeepsNamesAsText(@TempDir Path profile) throws IOException {
        Path page = Path.of("target/status.html").toAbsolutePath();
        Files.writeString(
                page,
                StatusPage.of(
                        List.of(
                                status(
                                        "orders",
                                        loaded("orders", 900_000, 30, 2_000, 2_100),
                                        loaded("orders", 40_000, 3, 300),
                                        loaded("orders", 120_000, 1, 400, 380, 420, 2_900, 390, 410)),
                                status(MARKUP, failed(MARKUP, "It broke: " + MARKUP)),
                                new StatusReport("new", "/lake/new", null, null, null, null, List.of())),
                        NOW));

        String dom = render(page, profile);

        assertThat(dom)
                .contains("<h2>&lt;img src=x&gt;\"'&amp;amp;{}</h2>", "60 min ago", "skew 7.07", "No runs yet")
                .doesNotContain("<img", "<script", "http:", "https:");
        assertThat(dom).containsOnlyOnce("<div class=\"slow\"").contains("margin-left:24.07%;width:53.70%");
    }

    private static String render(Path page, Path profile) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Programs.find("chromium", "chromium").toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + profile,
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        String output = Programs.run(new ProcessBuilder(command));
        return output.substring(output.indexOf("<html"), output.indexOf("</html>"));
    }
}
