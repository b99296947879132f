package dev.kith.cli.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class FrameTest {
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private final AtomicLong clock = new AtomicLong();

    @Test
    void aBarAppearsOnlyOnLongWorkAndLeavesNothingBehind() {
        ProgressBar bar = new ProgressBar(new PrintStream(written, true, UTF_8), true, clock::get);
        bar.report("searching", 1, 4);
        assertThat(written.size()).isZero();

        clock.set(TimeUnit.SECONDS.toNanos(2));
        bar.report("searching", 2, 4);
        bar.report("searching", 4, 4);

        String line = "searching [###############...............] 50%";
        assertThat(written.toString(UTF_8)).isEqualTo("\r" + line + "\r" + " ".repeat(line.length()) + "\r");
    }

    @Test
    void aLogGetsAnOccasionalWholeLine() {
        ProgressBar bar = new ProgressBar(new PrintStream(written, true, UTF_8), false, clock::get);
        for (int second = 0; second < 25; second++) {
            clock.set(TimeUnit.SECONDS.toNanos(second));
            bar.report("building", second, 25);
        }
        assertThat(written.toString(UTF_8)).hasLineCount(2).doesNotContain("\r");
    }

    @Test
    void aTableLinesUpAndShowsControlCharactersAsSpaces() {
        TextTable table = new TextTable(written, List.of("name", "distance", "n"));
        table.text("東京").number(1234.56789).number(7).endRow();
        table.text("two\nlines").number(0.5).number(12).endRow();
        table.finish();

        assertThat(written.toString(UTF_8)).isEqualTo("""
                name       distance   n
                東京        1234.57   7
                two lines      0.5   12
                """);
    }

    @Test
    void numbersAreRoundedForPeople() {
        assertThat(Numbers.rounded(Math.sqrt(3), 4)).isEqualTo("1.732");
        assertThat(Numbers.rounded(20_015_114.4, 4)).isEqualTo("20015114");
        assertThat(Numbers.rounded(-1.5e-9, 4)).isEqualTo("-1.5e-9");
        assertThat(Numbers.grouped(-123_456)).isEqualTo("-123,456");
        assertThat(Numbers.bytes(12_345_678)).isEqualTo("12.3 MB");
    }
}
