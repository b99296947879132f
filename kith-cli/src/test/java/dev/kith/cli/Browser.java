package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Opens a page in headless Chromium: the one on the PATH, or the program that KITH_CHROMIUM names. */
public final class Browser {
    private Browser() {}

    /**
     * The document as the browser built it, once it is known to hold no script, no outside resource and no broken
     * coordinate. A picture of it is left in {@code target/screenshots}. The page must be in a temporary folder.
     */
    public static Document open(Path page) throws IOException, InterruptedException {
        Path picture = Files.createDirectories(Path.of("target", "screenshots")).resolve(page.getFileName() + ".png");
        List<String> command = new ArrayList<>(List.of(
                System.getenv().getOrDefault("KITH_CHROMIUM", "chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--hide-scrollbars",
                "--window-size=900,3600",
                "--user-data-dir=" + Files.createTempDirectory(page.getParent(), "browser"),
                "--screenshot=" + picture.toAbsolutePath(),
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add(page.toUri().toString());
        Document document = Jsoup.parse(
                String.join("\n", Run.of(new ProcessBuilder(command)).lines()));
        assertThat(document.select("main > footer")).hasSize(1);
        assertThat(document.select("script, [src], [href], [onerror], [onload]"))
                .isEmpty();
        assertThat(document.select("svg").outerHtml()).doesNotContainPattern("=\"[^\"]*(NaN|Infinity|E17)");
        return document;
    }
}
