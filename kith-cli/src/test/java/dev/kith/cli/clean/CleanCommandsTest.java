package dev.kith.cli.clean;

import static dev.kith.cli.learn.TableFiles.call;
import static dev.kith.cli.learn.TableFiles.column;
import static dev.kith.cli.learn.TableFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.cli.Browser;
import dev.kith.cli.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CleanCommandsTest {
    @TempDir
    Path folder;

    @Test
    void outliersComeFirstWithTheirColumnsAndAPage() throws Exception {
        Random random = new Random(1);
        Path data = write(
                folder,
                "data.csv",
                "id,a,<b>b</b>,plan",
                100,
                row -> "r%d,%s,%s,p%d"
                        .formatted(row, random.nextDouble(), row == 42 ? 9 : random.nextDouble(), row % 2));
        Path report = folder.resolve("outliers.html");
        List<String> lines = Run.kith(call("--top 3 --show plan", "outliers", data, "--report", report))
                .lines();
        assertThat(lines).hasSize(4).startsWith("row,score,columns,plan");
        assertThat(lines.get(1)).startsWith("r42,").endsWith(",<b>b</b>,p0");
        Document page = Browser.open(report);
        assertThat(page.select("figure")).hasSize(3);
        assertThat(page.select("tbody tr").getFirst().text()).contains("r42", "<b>b</b>");
    }

    @Test
    void newRowsAreScoredAndABadOneIsNamed() throws IOException {
        Path data = write(folder, "data.csv", "x", "0", "1", "3");
        Run run = Run.kith(
                call("-k 2 --scale none --score distance", "outliers", data, write(folder, "new.csv", "x", "1", "10")));
        assertThat(column(run.lines(), "score")).containsExactly("9.0", "1.0");
        assertThat(Run.kith("outliers", data, write(folder, "bad.csv", "x", "1", "inf"))
                        .error(1))
                .contains("bad.csv, line 3");
    }

    @Test
    void onlyTheMissingCellsChange() throws IOException {
        Path data = write(
                folder,
                "data.csv",
                "id,x,y,plan",
                "007,1.0,$10,basic",
                "008,1.10,NA,basic",
                "009,1.2,$20,",
                "010,9e0,$90,pro",
                "011,9,$80,pro");
        assertThat(Run.kith("impute", data, "-k", 2).lines())
                .containsExactly(
                        "id,x,y,plan",
                        "007,1.0,$10,basic",
                        "008,1.10,15.0,basic",
                        "009,1.2,$20,basic",
                        "010,9e0,$90,pro",
                        "011,9,$80,pro");
        assertThat(Run.kith("impute", data).err()).contains("Filled 2 cells", "error of the plain mean");
    }

    @Test
    void gowerPredictsAndDiagnosesAMixedTable() throws IOException {
        Path data = write(folder, "data.csv", "x,plan,y", "0,a,p", "10,b,q", ",b,r", "4,,s");
        Path fresh = write(folder, "new.csv", "x,plan", "1,c");
        List<String> lines = Run.kith(
                        call("--target y --metric gower -k 4 --weights uniform --explain", "predict", data, fresh))
                .lines();
        assertThat(column(lines, "distance").stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {0.3, 1.1 / 2, 1.9 / 2, 1}, within(1e-9));
        assertThat(Run.kith(call("--metric gower --ignore y", "diagnose", data)).lines())
                .contains("summary,metric,value,gower");
    }
}
